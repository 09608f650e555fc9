//! Selecting, dragging and editing keyframes, in the dope sheet and on curves alike.

use egui::{Color32, Pos2, Rect, Response, Sense, Ui, vec2};
use tiller_graph::{Curve, Key, Target};
use tiller_protocol::{
    Extrapolation, Interpolation, MoveKeyframe, RemoveKeyframe, SetExtrapolation, SetKeyframe,
};

use super::axis::Axis;
use super::{Track, seek, snap};
use crate::editor::{Editor, on_input};
use crate::outbox::Edits;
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
#[derive(Clone, Copy, PartialEq)]
pub struct KeyRef {
    pub at: Target,
    pub component: Option<usize>,
    pub bars: f64,
}

#[derive(Default)]
pub struct Keys {
    pub selected: Vec<KeyRef>,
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
    /// Forgets keys that an edit took away or that are no longer on show.
    pub fn prune(&mut self, editor: &Editor, tracks: &[Track]) {
        self.selected.retain(|key| {
            key.keys(editor).next().is_some() && tracks.iter().any(|track| track.target() == key.at)
        });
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
        let id = ui.id().with((key.at.child, key.at.slot, key.component, key.bars.to_bits()));
        let response = ui
            .interact(
                Rect::from_center_size(center, vec2(13.0, 15.0)),
                id,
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
        self.selected.sort_by(|a, b| (b.bars * shift).total_cmp(&(a.bars * shift)));
        let moves = self.selected.iter_mut().map(|key| {
            let time_in_bars = Some(key.bars);
            key.bars = Key::snap(key.bars + shift);
            on_input!(MoveKeyframe, key.at, time_in_bars, component: key.component, to_time_in_bars: Some(key.bars))
        });
        editor.batch(moves.collect());
    }

    pub fn delete(&mut self, editor: &mut Editor) {
        let mut edits = Edits::default();
        for (index, key) in self.selected.iter().enumerate() {
            // When every component's key goes they go together, since an animation ends only as a whole.
            let is_twin = |other: &&KeyRef| other.at == key.at && other.bars == key.bars;
            let is_whole = self.selected.iter().filter(is_twin).count()
                == KeyRef { component: None, ..*key }.keys(editor).count();
            if !(is_whole && self.selected[..index].iter().any(|other| is_twin(&other))) {
                let component = key.component.filter(|_| !is_whole);
                edits.push(
                    &on_input!(RemoveKeyframe, key.at, time_in_bars: Some(key.bars), component),
                );
            }
        }
        editor.batch(edits);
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
