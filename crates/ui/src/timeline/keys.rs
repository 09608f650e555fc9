//! Selecting, dragging and editing keyframes, in the dope sheet and on curves alike.

use std::hash::{Hash, Hasher};

use egui::{Color32, Pos2, Rect, Response, Sense, Ui, vec2};
use rustc_hash::FxHashSet;
use tiller_graph::{Curve, Key, Target};
use tiller_protocol::{
    Extrapolation, Interpolation, MoveKeyframe, RemoveKeyframe, SetExtrapolation, SetKeyframe,
};

use super::axis::Axis;
use super::{Track, seek, snap};
use crate::editor::{Editor, on_input};
use crate::theme;
use crate::widgets::{Named, curve};

const INTERPOLATIONS: [(&str, Interpolation); 5] = [
    ("Hold", Interpolation::Constant),
    ("Linear", Interpolation::Linear),
    ("Ease", Interpolation::Horizontal),
    ("Smooth", Interpolation::Smooth),
    ("Cubic", Interpolation::Cubic),
];
const EXTRAPOLATIONS: [(&str, Extrapolation); 4] = [
    ("Hold", Extrapolation::Constant),
    ("Repeat", Extrapolation::Cycle),
    ("Repeat and add", Extrapolation::CycleWithOffset),
    ("Back and forth", Extrapolation::Oscillate),
];

/// The key of one component, or with none the keys of all components at that time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KeyRef {
    pub at: Target,
    pub component: Option<usize>,
    pub bars: f64,
}

/// A key's time is never NaN.
impl Eq for KeyRef {}

impl Hash for KeyRef {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Adding zero turns -0 into 0.
        (self.at, self.component, (self.bars + 0.0).to_bits()).hash(state);
    }
}

#[derive(Default)]
pub struct Keys {
    pub selected: FxHashSet<KeyRef>,
    /// The key that the selection is being dragged by.
    held: Option<KeyRef>,
    /// How far in bars the selection is being dragged. Keys move on release, so those that they pass survive.
    shift: f64,
}

impl KeyRef {
    /// The keys that it stands for, with their components.
    fn keys<'a>(self, editor: &Editor<'a>) -> impl Iterator<Item = (usize, &'a Key)> + use<'a> {
        let animation =
            editor.graph.child(self.at.child).and_then(|child| child.animations.get(&self.at.slot));
        let curves =
            animation.into_iter().flat_map(|animation| animation.curves.iter().enumerate());
        let own = curves
            .filter(move |(index, _)| self.component.is_none_or(|component| component == *index));
        own.filter_map(move |(index, curve)| Some((index, curve.key_at(self.bars)?)))
    }

    /// The request that gives one component's key a value and leaves the rest of it alone.
    pub fn set(self, component: usize, value: f64) -> SetKeyframe {
        on_input!(SetKeyframe, self.at, time_in_bars: Some(self.bars), component: Some(component), value: value.into())
    }
}

impl Keys {
    /// Forgets keys that an edit took away or that are no longer on show, and a drag that ended without its key.
    pub fn prune(&mut self, ui: &Ui, editor: &Editor, tracks: &[Track]) {
        let shown: FxHashSet<_> = tracks.iter().map(Track::target).collect();
        self.selected.retain(|key| shown.contains(&key.at) && key.keys(editor).next().is_some());
        if ui.dragged_id().or(ui.drag_stopped_id()).is_none() {
            (self.held, self.shift) = (None, 0.0);
        }
    }

    /// The keys that get a handle, with their indices: those in `area` and clear of their predecessor, and the held one.
    pub fn spaced<'a>(
        &self,
        points: &'a [(KeyRef, Pos2)],
        area: Rect,
    ) -> impl Iterator<Item = (usize, (KeyRef, Pos2))> + use<'a> {
        let (held, mut last) = (self.held, f32::MIN);
        points.iter().copied().enumerate().filter(move |(_, (key, Pos2 { x, .. }))| {
            let shows = area.x_range().expand(6.0).contains(*x) && (x - last).abs() >= 2.0;
            last = if shows { *x } else { last };
            shows || held == Some(*key)
        })
    }

    /// Where a key is in time, dragged or not.
    pub fn bars(&self, key: KeyRef) -> f64 {
        if self.shift != 0.0 && self.selected.contains(&key) {
            key.bars + self.shift
        } else {
            key.bars
        }
    }

    /// A curve as it will be when the drag ends.
    pub fn preview(&self, at: Target, component: usize, curve: &Curve) -> Option<Curve> {
        let moved = |key: &Key| Key {
            time: self.bars(KeyRef { at, component: Some(component), bars: key.time }),
            ..*key
        };
        let mut preview =
            (self.shift != 0.0).then(|| Curve::new(curve.keys().iter().map(moved)))?;
        (preview.pre, preview.post) = (curve.pre, curve.post);
        Some(preview)
    }

    /// One key's diamond.
    pub fn handle(
        &mut self,
        ui: &Ui,
        editor: &mut Editor,
        axis: &Axis,
        (key, name): (KeyRef, &str),
        center: Pos2,
        color: Color32,
    ) -> Response {
        let response = ui
            .interact(
                Rect::from_center_size(center, vec2(13.0, 15.0)),
                ui.id().with(key),
                Sense::CLICK | Sense::DRAG,
            )
            .named(name);
        let (adding, origin) = ui.input(|input| {
            (input.modifiers.shift || input.modifiers.command, input.pointer.press_origin())
        });
        let was_selected = self.selected.contains(&key);
        if response.clicked()
            || (response.drag_started() || response.secondary_clicked()) && !was_selected
        {
            self.selected.retain(|other| adding && *other != key);
            self.selected.extend((!(adding && was_selected)).then_some(key));
        }
        let secs = editor.document.bars_to_secs(key.bars);
        if response.double_clicked() {
            seek(editor, secs);
        }
        if let Some((origin, pointer)) =
            origin.zip(response.interact_pointer_pos()).filter(|_| response.dragged())
        {
            let moved = axis.screen.clamp(pointer.x) - origin.x;
            let to = editor.document.secs_to_bars(snap(secs + axis.duration(moved)));
            self.held = Some(key);
            // A drag that is meant to be vertical leaves the time alone.
            self.shift = if moved.abs() < 4.0 { 0.0 } else { Key::snap(to) - key.bars };
        }
        if response.drag_stopped() {
            self.commit(editor);
        }
        response.context_menu(|ui| self.menu(ui, editor));
        let is_lit = self.selected.contains(&key) || response.hovered();
        curve::diamond(ui.painter(), center, if is_lit { theme::STRONG } else { color });
        response
    }

    fn commit(&mut self, editor: &mut Editor) {
        let shift = std::mem::take(&mut self.shift);
        if shift == 0.0 {
            return;
        }
        // The leading key goes first, so that none lands on another that has yet to move.
        let mut keys: Vec<_> = self.selected.drain().collect();
        keys.sort_by(|a, b| (b.bars * shift).total_cmp(&(a.bars * shift)));
        let moves = keys.iter_mut().map(|key| {
            let time_in_bars = Some(key.bars);
            key.bars = Key::snap(key.bars + shift);
            on_input!(MoveKeyframe, key.at, time_in_bars, component: key.component, to_time_in_bars: Some(key.bars))
        });
        editor.batch(moves.collect());
        self.selected.extend(keys);
    }

    pub fn delete(&mut self, editor: &mut Editor) {
        // When every component's key goes they go together, since an animation ends only as a whole.
        let widened = |key: &KeyRef| {
            let whole = KeyRef { component: None, ..*key };
            let is_selected =
                |(index, _)| self.selected.contains(&KeyRef { component: Some(index), ..*key });
            if whole.keys(editor).all(is_selected) { whole } else { *key }
        };
        let keys: FxHashSet<_> = self.selected.iter().map(widened).collect();
        let remove = |KeyRef { at, component, bars }| on_input!(RemoveKeyframe, at, time_in_bars: Some(bars), component);
        editor.batch(keys.into_iter().map(remove).collect());
    }

    fn menu(&mut self, ui: &mut Ui, editor: &mut Editor) {
        ui.set_min_width(150.0);
        for (label, interpolation) in INTERPOLATIONS {
            if ui.button(label).clicked() {
                let keys = self.selected.iter().flat_map(|at| {
                    at.keys(editor).map(|(component, key)| at.set(component, key.value))
                });
                let edits = keys
                    .map(|edit| SetKeyframe { interpolation: Some(interpolation), ..edit })
                    .collect();
                editor.batch(edits);
            }
        }
        ui.separator();
        for (side, is_before) in [("Before the first key", true), ("After the last key", false)] {
            ui.menu_button(side, |ui| {
                for (_, mode) in
                    EXTRAPOLATIONS.into_iter().filter(|(label, _)| ui.button(*label).clicked())
                {
                    let (pre_curve, post_curve) =
                        (is_before.then_some(mode), (!is_before).then_some(mode));
                    editor.batch(
                        self.selected
                            .iter()
                            .map(|key| on_input!(SetExtrapolation, key.at, pre_curve, post_curve))
                            .collect(),
                    );
                }
            });
        }
        ui.separator();
        if ui.button("Delete keys").clicked() {
            self.delete(editor);
        }
    }
}
