//! Keeping the cache true as the document changes.

use tiller_graph::{ChildId, SymbolId, Touched};

use super::{Evaluator, NodeId, World};

impl Evaluator {
    /// Dirties what depends on something that an edit, undo or rollback touched. `world` is as it is afterwards.
    /// What the next evaluation logs there carries `command`.
    pub fn invalidate(&mut self, world: World, touched: Touched, command: Option<u64>) {
        self.stateful.update(world, touched);
        match touched {
            Touched::Child { symbol, child } => {
                let uses = self.dirty_child(symbol, child, command);
                let exists =
                    world.document.symbol(symbol).is_some_and(|graph| graph.child(child).is_some());
                match command.filter(|_| exists) {
                    Some(command) => self.nodes.causes.insert((symbol, child), command),
                    None => self.nodes.causes.remove(&(symbol, child)),
                };
                if !exists {
                    self.nodes.remove(uses);
                }
            }
            Touched::Symbol(symbol) => {
                let uses = self.nodes.of_graph(symbol).collect();
                self.dirty_with_inputs(uses, command);
            }
            Touched::Tempo => {
                let all = self.nodes.iter().map(|(id, _)| id).collect();
                self.dirty(all, command);
            }
        }
    }

    /// Dirties every use of an operator that was added to, replaced in or removed from the library.
    pub fn invalidate_operator(&mut self, world: World, operator: SymbolId, command: Option<u64>) {
        self.stateful = Default::default();
        let uses = self.nodes.iter().filter(|(_, node)| {
            let child = world.document.symbol(node.owner).and_then(|graph| graph.child(node.child));
            child.is_some_and(|child| child.symbol == operator)
        });
        self.dirty(uses.map(|(id, _)| id).collect(), command);
    }

    /// Forgets every result and asset, as is needed when the document is replaced.
    pub fn clear(&mut self) {
        self.nodes = Default::default();
        self.stateful = Default::default();
        self.held = None;
        self.assets.clear();
        self.revision += 1;
    }

    /// A number that moves whenever something that was evaluated goes out of date.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Dirties each use of a child, and returns them.
    pub(crate) fn dirty_child(
        &mut self,
        symbol: SymbolId,
        child: ChildId,
        command: Option<u64>,
    ) -> Vec<NodeId> {
        let uses: Vec<_> = self.nodes.of_child(symbol, child).map(|(id, _)| id).collect();
        self.dirty_with_inputs(uses.clone(), command);
        uses
    }

    fn dirty_with_inputs(&mut self, mut nodes: Vec<NodeId>, command: Option<u64>) {
        for index in 0..nodes.len() {
            if let Some(node) = self.nodes.get_mut(nodes[index]) {
                nodes.extend(node.input_readers.drain());
            }
        }
        self.dirty(nodes, command);
    }

    /// Readers register again when they next read, so dirt stops at what is dirty already.
    pub(crate) fn dirty(&mut self, mut nodes: Vec<NodeId>, command: Option<u64>) {
        self.revision += u64::from(!nodes.is_empty());
        while let Some(id) = nodes.pop() {
            if let Some(node) = self.nodes.get_mut(id) {
                node.results.clear();
                node.cause = command;
                nodes.extend(std::mem::take(&mut node.readers));
            }
        }
    }
}
