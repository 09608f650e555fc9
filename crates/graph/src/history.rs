//! Undo and redo.

use std::collections::VecDeque;

use crate::{Document, Edit, GraphError};

/// The edits of a committed transaction, with what takes them back.
#[derive(Clone, Debug, Default)]
pub struct Step {
    pub(crate) edits: Vec<Edit>,
    /// Oldest first.
    pub(crate) inverses: Vec<Edit>,
}

impl Step {
    /// The edits as they were applied, for a journal.
    pub fn edits(&self) -> &[Edit] {
        &self.edits
    }

    /// Joins the step that followed this one, so that a batch is undone as one.
    pub fn append(&mut self, mut later: Step) {
        self.edits.append(&mut later.edits);
        self.inverses.append(&mut later.inverses);
    }

    /// Takes the step back. It must be the latest change to the document.
    pub fn roll_back(self, document: &mut Document) {
        document.roll_back(self.inverses);
    }
}

/// The undo and redo stacks of one document.
#[derive(Debug, Default)]
pub struct History {
    /// In both stacks an entry's edits are applied from last to first.
    undo: VecDeque<Vec<Edit>>,
    redo: Vec<Vec<Edit>>,
    undo_bytes: usize,
    /// The gesture that the newest step belongs to, while more may join it.
    gesture: Option<u64>,
}

impl History {
    /// The oldest steps are forgotten past this many.
    pub const MAX_STEPS: usize = 10_000;
    /// They are also forgotten once all steps together hold about this much memory.
    pub const MAX_BYTES: usize = 256 << 20;

    /// Adds an undo step and clears redo.
    pub fn push(&mut self, step: Step) {
        self.gesture = None;
        self.redo.clear();
        self.push_undo(step.inverses);
    }

    /// As [`push`](Self::push), but consecutive steps of one gesture, such as a drag, are undone as one.
    pub fn push_gesture(&mut self, mut step: Step, gesture: u64) {
        if self.gesture == Some(gesture)
            && let Some(mut earlier) = self.pop_undo()
        {
            let repeats = earlier.len() >= step.inverses.len()
                && earlier
                    .iter()
                    .rev()
                    .zip(step.inverses.iter().rev())
                    .all(|(a, b)| a.overwrites_same(b));
            if !repeats {
                earlier.append(&mut step.inverses);
            }
            step.inverses = earlier;
        }
        self.push(step);
        self.gesture = Some(gesture);
    }

    /// Whether there is a step to undo.
    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    /// Whether there is a step to redo.
    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Undoes the newest step. Returns the edits that this applied, for a journal; none if there was no step.
    pub fn undo(&mut self, document: &mut Document) -> Result<Vec<Edit>, GraphError> {
        self.gesture = None;
        let Some(entry) = self.pop_undo() else { return Ok(Vec::new()) };
        let step = replay(entry, document)?;
        self.redo.push(step.inverses);
        Ok(step.edits)
    }

    /// Redoes the step undone last. Returns the edits that this applied; none if there was no step.
    pub fn redo(&mut self, document: &mut Document) -> Result<Vec<Edit>, GraphError> {
        let Some(entry) = self.redo.pop() else { return Ok(Vec::new()) };
        let step = replay(entry, document)?;
        self.push_undo(step.inverses);
        Ok(step.edits)
    }

    fn push_undo(&mut self, mut entry: Vec<Edit>) {
        entry.shrink_to_fit();
        self.undo_bytes += bytes(&entry);
        self.undo.push_back(entry);
        while self.undo.len() > Self::MAX_STEPS
            || (self.undo_bytes > Self::MAX_BYTES && self.undo.len() > 1)
        {
            self.undo_bytes -= self.undo.pop_front().map_or(0, |oldest| bytes(&oldest));
        }
    }

    fn pop_undo(&mut self) -> Option<Vec<Edit>> {
        self.undo.pop_back().inspect(|entry| self.undo_bytes -= bytes(entry))
    }
}

fn bytes(edits: &[Edit]) -> usize {
    edits.iter().map(Edit::bytes).sum()
}

fn replay(mut edits: Vec<Edit>, document: &mut Document) -> Result<Step, GraphError> {
    edits.reverse();
    let mut inverses = document.apply_all(edits.iter().cloned())?;
    inverses.reverse();
    Ok(Step { edits, inverses })
}
