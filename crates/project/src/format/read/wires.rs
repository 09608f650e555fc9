//! Reading the wires of one graph.

use std::collections::BTreeMap;

use serde_json::value::RawValue;
use tiller_graph::{ChildId, Edit, GraphError, Signature, SlotId, Source, SymbolId, Target};
use tiller_graph::{Transaction, Wire, WireIndex};

use super::Reader;
use crate::error::Result;
use crate::format::reference::{Side, split};
use crate::format::schema;
use crate::loops;

impl Reader<'_> {
    /// `added` has the id and operator of each of the symbol's children.
    pub(super) fn wires(
        &mut self,
        signature: &Signature,
        symbol: &schema::Symbol,
        added: &[(ChildId, SymbolId)],
    ) -> Result<()> {
        let mut lists = Vec::new();
        for (&(child, operator), entry) in added.iter().zip(&symbol.children) {
            let by_slot = self.by_slot(operator, entry);
            lists.extend(by_slot.into_iter().map(|(slot, list)| (Target { child, slot }, list)));
        }
        for (output, entry) in signature.outputs.iter().zip(&symbol.outputs) {
            lists.push((Target { child: ChildId::PARENT, slot: output.id }, entry.wires.clone()));
        }

        // Wires into an older operator come last, so that it is one of those that a loop loses.
        // Journals count on that choice, so it must stay.
        let mut backward = Vec::new();
        for (target, list) in lists {
            let mut place = 0;
            for (index, raw) in list.into_iter().enumerate() {
                let wire = self.source.parse(raw)?;
                let source = self.start(signature, wire, raw).map_err(self.source.refusal(raw))?;
                let wire = Wire { source, target };
                self.check(signature.id, wire, index, raw);
                let order = |id| Some(self.document.symbol(signature.id)?.child(id)?.order);
                if order(target.child).is_some_and(|to| order(source.child) >= Some(to)) {
                    backward.push((wire, index, raw));
                } else {
                    self.connect(signature.id, wire, place, raw)?;
                    place += 1;
                }
            }
        }
        backward
            .into_iter()
            .try_for_each(|(wire, index, raw)| self.connect(signature.id, wire, index, raw))
    }

    /// The wires into each input of a child. Lists under two spellings of a name are joined.
    fn by_slot<'a>(
        &mut self,
        operator: SymbolId,
        entry: &schema::Child<'a>,
    ) -> BTreeMap<SlotId, Vec<&'a RawValue>> {
        let mut lists = BTreeMap::<_, Vec<_>>::new();
        for (index, (key, wires)) in entry.wires.0.iter().enumerate() {
            let at = wires.first().unwrap_or(&entry.op);
            if entry.wires.0.get(index + 1).is_some_and(|(next, _)| next == key) {
                self.warn_dropped(at, format!("'{key}' has wires twice; these are dropped"));
            } else {
                let slot = self.slot(Side::Input, operator, key, at);
                lists.entry(slot).or_default().splice(..0, wires.iter().copied());
            }
        }
        lists
    }

    fn check(&mut self, symbol: SymbolId, wire: Wire, index: usize, at: &RawValue) {
        let index = WireIndex::At(index);
        let fit =
            Transaction::new(&mut self.document, self.catalog).check_wire(symbol, wire, index);
        // A slot that is not found was reported by its name.
        if let Err(error @ (GraphError::TypeMismatch(_) | GraphError::Invalid(_))) = fit {
            self.warn_idle(at, error);
        }
    }

    fn connect(&mut self, symbol: SymbolId, wire: Wire, index: usize, at: &RawValue) -> Result<()> {
        let outcome = self.left_out.apply(&mut self.document, Edit::Connect(symbol, wire, index));
        if outcome.map_err(self.source.refusal(at))?.is_none() {
            self.warn_dropped(at, loops::warning(&self.document, self.catalog, symbol, wire));
        }
        Ok(())
    }

    fn start(
        &mut self,
        symbol: &Signature,
        wire: schema::Wire,
        at: &RawValue,
    ) -> Result<Source, GraphError> {
        match (wire.from, wire.output, wire.input) {
            (Some(from), output, None) => self.output(symbol.id, &from, output.as_deref(), at),
            (None, None, Some(input)) => {
                let id = split(&input, SlotId::parse).1.map(|id| id.to_string());
                let slot = symbol.find_input(Some(&id.unwrap_or(input)))?.id;
                Ok(Source { child: ChildId::PARENT, slot })
            }
            _ => Err(GraphError::Invalid(
                "a wire has \"from\" and maybe \"output\", or only \"input\"".into(),
            )),
        }
    }

    fn output(
        &mut self,
        symbol: SymbolId,
        from: &str,
        output: Option<&str>,
        at: &RawValue,
    ) -> Result<Source, GraphError> {
        let graph = self.document.require_symbol(symbol)?;
        let child = split(from, ChildId::parse)
            .1
            .map_or_else(|| graph.find_child(from), |id| graph.require_child(id))?;
        let (child, operator) = (child.id, child.symbol);
        let slot = match (output, self.document.signature(self.catalog, operator)) {
            (Some(output), _) => self.slot(Side::Output, operator, output, at),
            (None, Some(signature)) => signature.find_output(None)?.id,
            (None, None) => SlotId::first_output(),
        };
        Ok(Source { child, slot })
    }
}
