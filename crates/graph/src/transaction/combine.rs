//! Turning some children into a symbol of their own.

use glam::Vec2;
use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::names::Numbering;
use super::{Outcome, Transaction, WireIndex};
use crate::canvas::MAX_COORDINATE;
use crate::{
    Child, ChildId, Edit, GraphError, InputDef, OutputDef, Signature, SlotId, Source, SymbolId,
    Target,
};
use crate::{Type, Wire, layout};

/// The new symbol's slots, each under the source whose wires cross its boundary.
#[derive(Default)]
struct Boundary {
    inputs: IndexMap<Source, InputDef>,
    outputs: IndexMap<Source, OutputDef>,
    /// The wires that leave, with their indices, lowest first.
    leaving: Vec<(Wire, usize)>,
}

impl Transaction<'_> {
    /// Moves children into a new symbol and puts one use of it in their place. Wires that crossed the boundary now
    /// run through its slots. If none left, the children that feed nothing supply its outputs.
    pub fn combine(
        &mut self,
        symbol: SymbolId,
        children: &[ChildId],
        name: &str,
    ) -> Outcome<(SymbolId, ChildId)> {
        let mut inside = self.document.require_symbol(symbol)?.copy(children)?;
        if inside.children.is_empty() {
            return Err(GraphError::Invalid(
                "childIds must name at least one operator to combine".into(),
            ));
        }
        inside.children.sort_by_key(|child| (child.order, child.id));
        let boundary = self.boundary(symbol, &inside.children, &inside.wires)?;
        let position = layout::top_left(&inside.children);
        let first =
            inside.children.iter().map(|child| child.position).min_by(|a, b| a.y.total_cmp(&b.y));

        let inner = self.add_symbol(name)?;
        self.apply(Edit::SetSignature(Box::new(Signature {
            inputs: boundary.inputs.values().cloned().collect(),
            outputs: boundary.outputs.values().cloned().collect(),
            ..self.document.require_symbol(inner)?.signature.clone()
        })))?;
        for child in inside.children {
            self.delete(symbol, child.id)?;
            let position = (child.position - position).min(Vec2::splat(MAX_COORDINATE));
            self.insert(inner, Child { position, ..child })?;
        }
        for Wire { source, target } in inside.wires {
            let own_input = boundary
                .inputs
                .get(&source)
                .map(|input| Source { child: ChildId::PARENT, slot: input.id });
            self.link(
                inner,
                Wire { source: own_input.unwrap_or(source), target },
                WireIndex::Last,
            )?;
        }
        for (&source, output) in &boundary.outputs {
            let target = Target { child: ChildId::PARENT, slot: output.id };
            self.link(inner, Wire { source, target }, WireIndex::Last)?;
        }

        let child = self.add(symbol, inner, first)?;
        self.wire_outside(symbol, child, &boundary).map_err(|error| match error {
            GraphError::Cycle(_) => GraphError::Cycle(
                "a path leaves these operators and comes back to them; combine the operators on it too".into(),
            ),
            other => other,
        })?;
        Ok((inner, child))
    }

    fn wire_outside(&mut self, symbol: SymbolId, child: ChildId, boundary: &Boundary) -> Outcome {
        for (&source, input) in &boundary.inputs {
            self.link(
                symbol,
                Wire { source, target: Target { child, slot: input.id } },
                WireIndex::Last,
            )?;
        }
        for (wire, index) in &boundary.leaving {
            let source = Source { child, slot: boundary.outputs[&wire.source].id };
            self.link(symbol, Wire { source, ..*wire }, WireIndex::At(*index))?;
        }
        Ok(())
    }

    fn boundary(&self, symbol: SymbolId, children: &[Child], wires: &[Wire]) -> Outcome<Boundary> {
        let graph = self.document.require_symbol(symbol)?;
        let inside: FxHashSet<ChildId> = children.iter().map(|child| child.id).collect();
        let mut boundary = Boundary::default();
        let [mut input_names, mut output_names] = <[Numbering; 2]>::default();
        for wire in wires.iter().filter(|wire| !inside.contains(&wire.source.child)) {
            if !boundary.inputs.contains_key(&wire.source) {
                let input = self.input_for(symbol, wire);
                let name = input_names.next(&input.name, |_| false);
                boundary
                    .inputs
                    .insert(wire.source, InputDef { id: SlotId::named(&name), name, ..input });
            }
        }
        let mut seen = FxHashSet::default();
        let consumers = children.iter().flat_map(|child| graph.consumers(child.id));
        for target in
            consumers.filter(|target| !inside.contains(&target.child) && seen.insert(*target))
        {
            let sources = graph.sources(target.child, target.slot).iter().zip(0..);
            let leaving = sources.filter(|(source, _)| inside.contains(&source.child));
            boundary
                .leaving
                .extend(leaving.map(|(&source, index)| (Wire { source, target }, index)));
        }
        let mut exposed: Vec<Source> =
            boundary.leaving.iter().map(|(wire, _)| wire.source).collect();
        if exposed.is_empty() {
            let ends = children.iter().filter(|child| graph.consumers(child.id).next().is_none());
            exposed.extend(ends.filter_map(|child| self.find_source(symbol, child.id, None).ok()));
        }
        for source in exposed {
            if !boundary.outputs.contains_key(&source) {
                let (name, ty) = self
                    .source_port(symbol, source)
                    .map_or(("Output", Type::Unknown), |it| (it.name, it.ty));
                let output = OutputDef::new(output_names.next(name, |_| false), ty);
                boundary.outputs.insert(source, output);
            }
        }
        Ok(boundary)
    }

    /// An input like the one that the wire ends at. It is a multi-input only if it passes one on.
    fn input_for(&self, symbol: SymbolId, wire: &Wire) -> InputDef {
        let multi = self.source_port(symbol, wire.source).is_ok_and(|port| port.multi);
        let like = self
            .input(symbol, wire.target)
            .cloned()
            .unwrap_or_else(|_| InputDef::new("Input", Type::Unknown));
        InputDef { multi, ..like }
    }
}
