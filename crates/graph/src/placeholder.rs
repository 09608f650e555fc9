//! What becomes of the picture where an operator is missing.

use std::collections::BTreeSet;

use crate::{Catalog, ChildId, Document, Edit, SlotId, Source, Symbol, Type, Wire};

impl SlotId {
    /// Stands for a placeholder's first output, whose name nobody has given.
    pub fn first_output() -> Self {
        Self::named("")
    }
}

impl Document {
    /// Moves each wire from [`SlotId::first_output`] to the real one, if its operator is no longer missing.
    /// This is no edit to record: reading the same file now gives the same wires.
    pub fn settle_first_outputs(&mut self, catalog: &dyn Catalog) {
        let (unnamed, mut edits) = (SlotId::first_output(), Vec::new());
        for graph in self.symbols() {
            let targets: BTreeSet<_> = (graph.wires().filter(|wire| wire.source.slot == unnamed))
                .map(|wire| wire.target)
                .collect();
            for target in targets {
                for (index, &source) in graph.sources(target.child, target.slot).iter().enumerate()
                {
                    if source.slot == unnamed
                        && let Some(child) = graph.child(source.child)
                        && let Some(first) =
                            catalog.signature(child.symbol).and_then(|it| it.outputs.first())
                    {
                        let wire = Wire { source: Source { slot: first.id, ..source }, target };
                        edits.push(Edit::Disconnect(graph.id(), target, index));
                        edits.push(Edit::Connect(graph.id(), wire, index));
                    }
                }
            }
        }
        // Each wire goes back between the same two operators, so none is refused.
        edits.into_iter().for_each(|edit| drop(self.apply(edit)));
    }

    /// The input that a placeholder passes on: that of its only wire that can bring a picture, command, mesh or points.
    /// A missing effect then costs only the effect, and not all that it was applied to.
    pub fn passed_input(
        &self,
        catalog: &dyn Catalog,
        graph: &Symbol,
        placeholder: ChildId,
    ) -> Option<SlotId> {
        let mut wires = graph
            .wired_inputs(placeholder)
            .flat_map(|(input, sources)| sources.iter().map(move |source| (input, source)))
            .filter(|(_, source)| {
                matches!(
                    self.source_type(catalog, graph, source).unwrap_or(Type::Unknown),
                    Type::Texture | Type::Command | Type::Mesh | Type::Points | Type::Unknown
                )
            });
        let (input, _) = wires.next()?;
        wires.next().is_none().then_some(input)
    }

    fn source_type(&self, catalog: &dyn Catalog, graph: &Symbol, source: &Source) -> Option<Type> {
        if source.child == ChildId::PARENT {
            return Some(graph.signature.input(source.slot)?.ty);
        }
        Some(self.signature(catalog, graph.child(source.child)?.symbol)?.output(source.slot)?.ty)
    }
}
