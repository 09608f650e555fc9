//! What becomes of the picture where an operator is missing.

use crate::{Catalog, ChildId, Document, SlotId, Source, Symbol, Type};

impl Document {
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
