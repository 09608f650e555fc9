//! New graphs, and a graph's own inputs and outputs.

use super::names::check_unused;
use super::{Outcome, Transaction};
use crate::{ChildId, Edit, GraphError, InputDef, OutputDef, Signature, SlotId, SymbolId, Target};

impl Transaction<'_> {
    /// Adds an empty graph under a name that no operator has.
    pub fn add_symbol(&mut self, name: &str) -> Outcome<SymbolId> {
        check_unused(name, "an operator", self.document.names(self.catalog).map(|(name, _)| name))?;
        let package = self.document.root_symbol().signature.package.clone();
        let signature = Signature { package, ..Signature::new(SymbolId::random(), name) };
        let id = signature.id;
        self.apply(Edit::AddSymbol(Box::new(signature)))?;
        Ok(id)
    }

    /// Says what a graph does.
    pub fn describe(&mut self, symbol: SymbolId, description: String) -> Outcome {
        let signature = self.document.require_symbol(symbol)?.signature.clone();
        self.apply(Edit::SetSignature(Box::new(Signature { description, ..signature })))
    }

    /// Gives a graph a new input. Inside, wires start at it from [`ChildId::PARENT`].
    pub fn add_input(&mut self, symbol: SymbolId, input: InputDef) -> Outcome<SlotId> {
        let mut signature = self.document.require_symbol(symbol)?.signature.clone();
        check_unused(
            &input.name,
            "an input",
            signature.inputs.iter().map(|input| input.name.as_str()),
        )?;
        if input.default.ty() != input.ty.default_value().ty() {
            return Err(GraphError::Invalid(format!(
                "the default of {} must be a {}",
                input.name, input.ty
            )));
        }
        if input.range.is_some_and(|(min, max)| !(min.is_finite() && max.is_finite() && min <= max))
        {
            return Err(GraphError::Invalid(format!(
                "the range of {} must be finite and rising",
                input.name
            )));
        }
        let id = if signature.input(input.id).is_some() { SlotId::random() } else { input.id };
        signature.inputs.push(InputDef { id, ..input });
        self.apply(Edit::SetSignature(Box::new(signature))).map(|()| id)
    }

    /// Gives a graph a new output. Inside, a wire ends at it on [`ChildId::PARENT`].
    pub fn add_output(&mut self, symbol: SymbolId, output: OutputDef) -> Outcome<SlotId> {
        let mut signature = self.document.require_symbol(symbol)?.signature.clone();
        check_unused(
            &output.name,
            "an output",
            signature.outputs.iter().map(|output| output.name.as_str()),
        )?;
        let id = if signature.output(output.id).is_some() { SlotId::random() } else { output.id };
        signature.outputs.push(OutputDef { id, ..output });
        self.apply(Edit::SetSignature(Box::new(signature))).map(|()| id)
    }

    /// Removes one of a graph's inputs, with its wires inside and what every use of the graph has on it.
    pub fn remove_input(&mut self, symbol: SymbolId, slot: SlotId) -> Outcome {
        let mut signature = self.document.require_symbol(symbol)?.signature.clone();
        signature.find_input(Some(&slot.to_string()))?;
        self.disconnect_consumers(symbol, ChildId::PARENT, |source| source == slot)?;
        for (outer, child) in self.uses_of(symbol) {
            self.disconnect_where(outer, Target { child, slot }, |_| true)?;
            self.reset_input(outer, Target { child, slot })?;
        }
        signature.inputs.retain(|input| input.id != slot);
        self.apply(Edit::SetSignature(Box::new(signature)))
    }

    /// Removes one of a graph's outputs, with its wires inside and on every use of the graph.
    pub fn remove_output(&mut self, symbol: SymbolId, slot: SlotId) -> Outcome {
        let mut signature = self.document.require_symbol(symbol)?.signature.clone();
        signature.find_output(Some(&slot.to_string()))?;
        self.disconnect_where(symbol, Target { child: ChildId::PARENT, slot }, |_| true)?;
        for (outer, child) in self.uses_of(symbol) {
            self.disconnect_consumers(outer, child, |source| source == slot)?;
        }
        signature.outputs.retain(|output| output.id != slot);
        self.apply(Edit::SetSignature(Box::new(signature)))
    }

    fn uses_of(&self, symbol: SymbolId) -> Vec<(SymbolId, ChildId)> {
        let users =
            self.document.symbols().filter(|outer| outer.uses().any(|(used, _)| used == symbol));
        let children = users.flat_map(|outer| outer.children().map(|child| (outer.id(), child)));
        children
            .filter(|(_, child)| child.symbol == symbol)
            .map(|(outer, child)| (outer, child.id))
            .collect()
    }
}
