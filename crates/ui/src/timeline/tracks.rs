//! What the timeline shows: the operators that move in time, and their animated inputs.

use tiller_graph::{Animation, Child, Curve, InputDef, Target};

use crate::editor::Editor;

/// An animated input.
pub struct Track<'a> {
    pub child: &'a Child,
    pub input: &'a InputDef,
    pub animation: &'a Animation,
    pub name: String,
}

impl Track<'_> {
    pub fn target(&self) -> Target {
        Target { child: self.child.id, slot: self.input.id }
    }
}

/// The selected operators if any of them moves in time, else all that do.
pub fn subjects<'a>(editor: &Editor<'a>) -> Vec<&'a Child> {
    let moves = |child: &&Child| child.clip.is_some() || !child.animations.is_empty();
    let selected: Vec<_> = editor.selected().filter(moves).collect();
    if selected.is_empty() { editor.graph.children().filter(moves).collect() } else { selected }
}

pub fn tracks<'a>(editor: &Editor<'a>) -> Vec<Track<'a>> {
    let inputs = |child: &'a Child| {
        editor
            .signature(child)
            .into_iter()
            .flat_map(|it| &it.inputs)
            .map(move |input| (child, input))
    };
    let track = |(child, input): (&'a Child, &'a InputDef)| {
        let animation = child.animations.get(&input.id)?;
        Some(Track {
            child,
            input,
            animation,
            name: format!("{}.{}", editor.label(child), input.name),
        })
    };
    subjects(editor).into_iter().flat_map(inputs).filter_map(track).collect()
}

/// The time in bars of every key and clip end on show.
pub fn marks<'a>(editor: &Editor<'a>) -> impl Iterator<Item = f64> + use<'a> {
    subjects(editor).into_iter().flat_map(|child| {
        let keys =
            child.animations.values().flat_map(|animation| &animation.curves).flat_map(Curve::keys);
        keys.map(|key| key.time)
            .chain(child.clip.into_iter().flat_map(|clip| [clip.start, clip.end]))
    })
}

/// From 0, or the first mark if that is earlier, to the last, in seconds.
pub fn extent(editor: &Editor) -> Option<[f64; 2]> {
    let ends = marks(editor)
        .fold([0.0, 0.0], |[start, end]: [f64; 2], bars| [start.min(bars), end.max(bars)]);
    (ends[0] < ends[1]).then(|| ends.map(|bars| editor.document.bars_to_secs(bars)))
}
