//! Connecting and disconnecting.

use super::{Outcome, Transaction};
use crate::{ChildId, Edit, GraphError, SlotId, Source, SymbolId, Target, Type, Wire};

/// Where a new wire goes among those into a multi-input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WireIndex {
    /// After the others.
    Last,
    /// Before the one now at this index; the number of wires appends.
    At(usize),
}

/// The slot at one end of a wire.
pub(super) struct Port<'a> {
    pub operator: &'a str,
    pub name: &'a str,
    pub ty: Type,
    pub multi: bool,
}

impl Transaction<'_> {
    /// Where a wire would start, from a child (or [`ChildId::PARENT`]) and a slot's GUID or name; the first for `None`.
    pub fn find_source(
        &self,
        symbol: SymbolId,
        child: ChildId,
        slot: Option<&str>,
    ) -> Outcome<Source> {
        let slot = match child {
            ChildId::PARENT => self.document.require_symbol(symbol)?.signature.find_input(slot)?.id,
            _ => self.signature_of(symbol, child)?.find_output(slot)?.id,
        };
        Ok(Source { child, slot })
    }

    /// Where a wire would end; see [`find_source`](Self::find_source). It also finds an input that the operator
    /// has lost while something is still set or wired on it.
    pub fn find_target(
        &self,
        symbol: SymbolId,
        child: ChildId,
        slot: Option<&str>,
    ) -> Outcome<Target> {
        let graph = self.document.require_symbol(symbol)?;
        if child == ChildId::PARENT {
            return Ok(Target { child, slot: graph.signature.find_output(slot)?.id });
        }
        let owner = graph.require_child(child)?;
        let stranded = || {
            let by_name =
                || Some(self.document.remembered(owner.symbol)?.find_input(slot).ok()?.id);
            let id = SlotId::parse(slot?).or_else(by_name)?;
            let is_set = owner.values.contains_key(&id) || owner.animations.contains_key(&id);
            (is_set || !graph.sources(child, id).is_empty()).then_some(id)
        };
        let declared = self
            .signature_of(symbol, child)
            .and_then(|signature| Ok(signature.find_input(slot)?.id));
        Ok(Target { child, slot: declared.or_else(|error| stranded().ok_or(error))? })
    }

    /// Adds a wire. On a single input it replaces the one that is there.
    pub fn connect(
        &mut self,
        symbol: SymbolId,
        source: Source,
        target: Target,
        index: WireIndex,
    ) -> Outcome {
        let wire = Wire { source, target };
        self.check_wire(symbol, wire, index)?;
        if !self.target_port(symbol, target)?.multi {
            self.disconnect_where(symbol, target, |_| true)?;
        }
        self.remember_output(symbol, source);
        self.remember_input(symbol, target);
        self.link(symbol, wire, index)
    }

    /// Checks that a wire's slots exist and agree in type, and that only a multi-input gets a second wire.
    pub fn check_wire(&self, symbol: SymbolId, wire: Wire, index: WireIndex) -> Outcome {
        let from = self.source_port(symbol, wire.source)?;
        let to = self.target_port(symbol, wire.target)?;
        if !from.ty.connects_to(to.ty) {
            let remedy = match (from.ty, to.ty) {
                (Type::Command, Type::Texture) => "; put a RenderTarget between them",
                (Type::Texture, Type::Command) => "; put a Layer2d between them",
                (Type::Mesh, Type::Command) => "; put a DrawMesh between them",
                (Type::Scene, Type::Command) => "; put a DrawScene between them",
                (Type::Points, Type::Command) => "; put a DrawPoints between them",
                (Type::Field, Type::Command) => "; put a RaymarchField between them",
                _ => "",
            };
            return Err(GraphError::TypeMismatch(format!(
                "{}.{} gives {}, but {}.{} takes {}{remedy}",
                from.operator, from.name, from.ty, to.operator, to.name, to.ty
            )));
        }
        if let (false, WireIndex::At(index @ 1..)) = (to.multi, index) {
            let input = format!("{}.{}", to.operator, to.name);
            return Err(GraphError::Invalid(format!(
                "multiInputIndex is {index}, but {input} takes only one wire"
            )));
        }
        Ok(())
    }

    /// Adds a wire whatever its slots are, refusing only a loop.
    pub(super) fn link(&mut self, symbol: SymbolId, wire: Wire, index: WireIndex) -> Outcome {
        let graph = self.document.require_symbol(symbol)?;
        let index = match index {
            WireIndex::Last => graph.sources(wire.target.child, wire.target.slot).len(),
            WireIndex::At(index) => index,
        };
        let outcome = self.apply(Edit::Connect(symbol, wire, index));
        let Err(GraphError::Cycle(_)) = outcome else { return outcome };
        let from = self.document.label(self.catalog, self.child(symbol, wire.source.child)?);
        let to = self.document.label(self.catalog, self.child(symbol, wire.target.child)?);
        Err(GraphError::Cycle(format!("a wire from {from} to {to} would close a loop")))
    }

    /// Removes the wire at this index, or all wires into the target. Returns how many went; none is an error.
    pub fn disconnect(
        &mut self,
        symbol: SymbolId,
        target: Target,
        index: Option<usize>,
    ) -> Outcome<usize> {
        let count = self.document.require_symbol(symbol)?.sources(target.child, target.slot).len();
        if count == 0 {
            let port = self.target_port(symbol, target)?;
            return Err(GraphError::NotFound(format!(
                "{}.{} has no wire",
                port.operator, port.name
            )));
        }
        match index {
            Some(index) => self.apply(Edit::Disconnect(symbol, target, index)).map(|()| 1),
            None => self.disconnect_where(symbol, target, |_| true).map(|()| count),
        }
    }

    /// Deletes a child. If it could be bypassed, what fed its first input then feeds what its first output fed.
    pub fn dissolve(&mut self, symbol: SymbolId, child: ChildId) -> Outcome {
        let graph = self.document.require_symbol(symbol)?;
        let through = self.signature_of(symbol, child).ok().filter(|it| it.can_bypass()).and_then(
            |signature| {
                let feed = *graph.sources(child, signature.inputs.first()?.id).first()?;
                Some((Source { child, slot: signature.outputs.first()?.id }, feed))
            },
        );
        if let Some((output, feed)) = through {
            for target in graph.consumers(child).collect::<Vec<_>>() {
                for index in self.wire_indices(symbol, target, |source| source == output)? {
                    self.apply(Edit::Disconnect(symbol, target, index))?;
                    self.apply(Edit::Connect(symbol, Wire { source: feed, target }, index))?;
                }
            }
        }
        self.delete(symbol, child)
    }

    /// The indices, highest first, of the chosen wires into a target.
    fn wire_indices(
        &self,
        symbol: SymbolId,
        target: Target,
        chosen: impl Fn(Source) -> bool,
    ) -> Outcome<Vec<usize>> {
        let sources = self.document.require_symbol(symbol)?.sources(target.child, target.slot);
        Ok((0..sources.len()).rev().filter(|index| chosen(sources[*index])).collect())
    }

    pub(super) fn disconnect_where(
        &mut self,
        symbol: SymbolId,
        target: Target,
        chosen: impl Fn(Source) -> bool,
    ) -> Outcome {
        let indices = self.wire_indices(symbol, target, chosen)?;
        indices
            .into_iter()
            .try_for_each(|index| self.apply(Edit::Disconnect(symbol, target, index)))
    }

    /// Removes the wires that leave the chosen slots of a child.
    pub(super) fn disconnect_consumers(
        &mut self,
        symbol: SymbolId,
        child: ChildId,
        chosen: impl Fn(SlotId) -> bool,
    ) -> Outcome {
        for target in self.document.require_symbol(symbol)?.consumers(child).collect::<Vec<_>>() {
            self.disconnect_where(symbol, target, |source| {
                source.child == child && chosen(source.slot)
            })?;
        }
        Ok(())
    }

    pub(super) fn source_port(&self, symbol: SymbolId, source: Source) -> Outcome<Port<'_>> {
        self.port(symbol, source.child, source.slot, source.child == ChildId::PARENT)
    }

    pub(super) fn target_port(&self, symbol: SymbolId, target: Target) -> Outcome<Port<'_>> {
        self.port(symbol, target.child, target.slot, target.child != ChildId::PARENT)
    }

    fn port(
        &self,
        symbol: SymbolId,
        child: ChildId,
        slot: SlotId,
        is_input: bool,
    ) -> Outcome<Port<'_>> {
        let signature = match child {
            ChildId::PARENT => &self.document.require_symbol(symbol)?.signature,
            _ => self.signature_of(symbol, child)?,
        };
        let operator = &signature.name;
        let port = if is_input {
            // A placeholder's input may be a multi-input, so a new wire must not displace the others.
            let multi = |input: &crate::InputDef| input.multi || input.ty == Type::Unknown;
            signature.input(slot).map(|it| Port {
                operator,
                name: &it.name,
                ty: it.ty,
                multi: multi(it),
            })
        } else {
            signature.output(slot).map(|it| Port {
                operator,
                name: &it.name,
                ty: it.ty,
                multi: false,
            })
        };
        port.ok_or_else(|| GraphError::NotFound(format!("{operator} has no slot {slot}")))
    }

    pub(super) fn remember_input(&mut self, symbol: SymbolId, target: Target) {
        if let Some(signature) =
            self.child(symbol, target.child).ok().and_then(|it| self.catalog.signature(it.symbol))
            && let Some(input) = signature.input(target.slot)
        {
            self.document.remember_input(signature.id, input.id, &input.name);
        }
    }

    fn remember_output(&mut self, symbol: SymbolId, source: Source) {
        if let Some(signature) =
            self.child(symbol, source.child).ok().and_then(|it| self.catalog.signature(it.symbol))
            && let Some(output) = signature.output(source.slot)
        {
            self.document.remember_output(signature.id, output.id, &output.name);
        }
    }
}
