//! Stored wires that close a loop, which a document cannot hold. Tiller 0.1.0 could make them, and so can a merge.

use std::collections::BTreeMap;

use tiller_graph::{Catalog, Document, Edit, GraphError, Source, SymbolId, Target, Wire};

/// The wires that were kept out of a document, each with its index among all those stored for its target.
/// Stored edits count these wires too, so they have to be applied through this.
#[derive(Clone, Debug, Default)]
pub(crate) struct LeftOut(BTreeMap<(SymbolId, Target), Vec<(usize, Source)>>);

impl LeftOut {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// As [`Document::apply`]. It gives no inverse for an edit that adds or removes a wire that is left out.
    pub fn apply(
        &mut self,
        document: &mut Document,
        edit: Edit,
    ) -> Result<Option<Edit>, GraphError> {
        let (symbol, target, index, added) = match edit {
            Edit::Connect(symbol, wire, index) => (symbol, wire.target, index, Some(wire)),
            Edit::Disconnect(symbol, target, index) => (symbol, target, index, None),
            other => return document.apply(other).map(Some),
        };
        let mut earlier = self.0.remove(&(symbol, target)).unwrap_or_default();
        let mut later = earlier.split_off(earlier.partition_point(|(at, _)| *at < index));
        let place = index - earlier.len();
        let inverse = match added {
            Some(wire) => match document.apply(Edit::Connect(symbol, wire, place)) {
                Err(GraphError::Cycle(_)) => {
                    earlier.push((index, wire.source));
                    None
                }
                outcome => Some(outcome?),
            },
            None if later.first().is_some_and(|(at, _)| *at == index) => {
                later.remove(0);
                None
            }
            None => Some(document.apply(Edit::Disconnect(symbol, target, place))?),
        };
        let shifted = |(at, source)| (if added.is_some() { at + 1 } else { at - 1 }, source);
        earlier.extend(later.into_iter().map(shifted));
        if !earlier.is_empty() {
            self.0.insert((symbol, target), earlier);
        }
        Ok(inverse)
    }

    /// Applies all of the edits or none.
    pub fn apply_all(
        &mut self,
        document: &mut Document,
        edits: Vec<Edit>,
    ) -> Result<(), GraphError> {
        let (before, mut inverses) = (self.clone(), Vec::new());
        for edit in edits {
            match self.apply(document, edit) {
                Ok(inverse) => inverses.extend(inverse),
                Err(error) => {
                    *self = before;
                    return document.apply_all(inverses.into_iter().rev()).and(Err(error));
                }
            }
        }
        Ok(())
    }

    /// Puts back the wires whose loops have since been opened elsewhere. Returns a warning for each of the others.
    pub fn settle(self, document: &mut Document, catalog: &dyn Catalog) -> Vec<String> {
        let mut warnings = Vec::new();
        for ((symbol, target), wires) in self.0 {
            let mut lacking = 0;
            for (index, source) in wires {
                let wire = Wire { source, target };
                if document.apply(Edit::Connect(symbol, wire, index - lacking)).is_err() {
                    warnings.push(warning(document, catalog, symbol, wire));
                    lacking += 1;
                }
            }
        }
        warnings
    }
}

/// Says which wire is left out, and why.
pub(crate) fn warning(
    document: &Document,
    catalog: &dyn Catalog,
    symbol: SymbolId,
    Wire { source, target }: Wire,
) -> String {
    let named = || {
        let graph = document.symbol(symbol)?;
        let (from, to) = (graph.child(source.child)?, graph.child(target.child)?);
        let input = document
            .signature_or_placeholder(catalog, to.symbol)
            .and_then(|signature| signature.input(target.slot))
            .map_or_else(|| target.slot.to_string(), |input| input.name.clone());
        let [from, to] = [from, to].map(|child| document.label(catalog, child));
        Some(format!("the wire from {from} to {to}.{input} in {}", graph.signature.name))
    };
    format!("{} closes a loop, so it is left out", named().as_deref().unwrap_or("a wire"))
}
