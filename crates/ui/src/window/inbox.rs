//! Input that waits for the next frame.

use egui::{Event, RawInput};

/// Keeps each press, release and key in a pass of its own. However slow a frame is, a quick drag
/// then still starts where it was pressed, and text typed after a shortcut reaches the field that it opened.
#[derive(Default)]
pub struct Inbox {
    passes: Vec<RawInput>,
}

impl Inbox {
    pub fn push(&mut self, input: RawInput) {
        match self.passes.last_mut() {
            Some(last) if is_continuous(last) && is_continuous(&input) => {
                // Each input carries the whole list of hovering files.
                last.hovered_files.clear();
                last.append(input);
            }
            _ => self.passes.push(input),
        }
    }

    pub fn take(&mut self) -> Vec<RawInput> {
        std::mem::take(&mut self.passes)
    }
}

fn is_continuous(input: &RawInput) -> bool {
    input.events.iter().all(|event| {
        matches!(
            event,
            Event::PointerMoved(_)
                | Event::MouseMoved(_)
                | Event::MouseWheel { .. }
                | Event::Zoom(_)
        )
    })
}
