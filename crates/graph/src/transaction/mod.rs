//! Validated edits that apply together or not at all.

mod children;
mod combine;
mod fragment;
mod inputs;
mod names;
mod slots;
mod wires;

pub use fragment::Fragment;
pub use names::{MAX_NAME_LENGTH, unused_name};
pub use wires::WireIndex;

use crate::{
    Catalog, Change, Child, ChildId, Document, Edit, GraphError, Signature, Step, SymbolId,
};

type Outcome<T = ()> = Result<T, GraphError>;

/// Edits in progress. Each takes effect at once; dropping the transaction without committing takes them all back,
/// which is also what to do after any error.
///
/// Methods take the graph to edit (`symbol`) first.
pub struct Transaction<'a> {
    document: &'a mut Document,
    catalog: &'a dyn Catalog,
    step: Step,
}

impl<'a> Transaction<'a> {
    /// Starts editing.
    pub fn new(document: &'a mut Document, catalog: &'a dyn Catalog) -> Self {
        Self { document, catalog, step: Step::default() }
    }

    /// The document, with the edits so far.
    pub fn document(&self) -> &Document {
        self.document
    }

    /// The operators made of code.
    pub fn catalog(&self) -> &'a dyn Catalog {
        self.catalog
    }

    /// Keeps the edits, and returns them for the history and the journal.
    pub fn commit(mut self) -> Step {
        std::mem::take(&mut self.step)
    }

    /// Sets the tempo, from 1 to 1000. Keyframes stay at their bars.
    pub fn set_bpm(&mut self, bpm: f64) -> Outcome {
        self.apply(Edit::SetBpm(bpm))
    }

    /// The signature of a child's operator, or what is remembered of a placeholder's.
    pub fn signature_of(&self, symbol: SymbolId, child: ChildId) -> Outcome<&Signature> {
        let operator = self.child(symbol, child)?.symbol;
        self.document
            .signature_or_placeholder(self.catalog, operator)
            .ok_or_else(|| no_operator(operator))
    }

    fn child(&self, symbol: SymbolId, child: ChildId) -> Outcome<&Child> {
        self.document.require_symbol(symbol)?.require_child(child)
    }

    fn apply(&mut self, edit: Edit) -> Outcome {
        self.step.inverses.push(self.document.apply(edit.clone())?);
        self.step.edits.push(edit);
        Ok(())
    }

    fn change(&mut self, symbol: SymbolId, child: ChildId, change: Change) -> Outcome {
        self.apply(Edit::Change(symbol, child, change))
    }
}

impl Drop for Transaction<'_> {
    fn drop(&mut self) {
        std::mem::take(&mut self.step).roll_back(self.document);
    }
}

fn no_operator(id: SymbolId) -> GraphError {
    GraphError::NotFound(format!("there is no operator with the id {id}"))
}
