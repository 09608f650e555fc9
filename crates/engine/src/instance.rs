//! Addressing one use of an operator in nested graphs.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;
use tiller_eval::{Target, World};
use tiller_graph::{Child, ChildId, Document, Signature, SlotId, Symbol, SymbolId, Type};
use tiller_protocol::Error;

use crate::Result;
use crate::error::refused;

/// One use of an operator, or with an empty path the root itself.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Instance {
    /// The outermost graph.
    pub root: SymbolId,
    /// Child ids from the root down.
    pub path: Vec<ChildId>,
}

impl Instance {
    /// A graph by itself.
    pub fn of(root: SymbolId) -> Self {
        Self { root, path: Vec::new() }
    }

    /// The shallowest use of the graph `symbol` below `root`, or if there is none that graph by itself.
    pub fn first_use(document: &Document, root: SymbolId, symbol: SymbolId) -> Self {
        let mut seen = FxHashSet::default();
        let mut pending = VecDeque::from([(root, Self::of(root))]);
        while let Some((id, instance)) = pending.pop_front() {
            if id == symbol {
                return instance;
            }
            let children = document.symbol(id).into_iter().flat_map(Symbol::children);
            let graphs = children.filter(|child| {
                document.symbol(child.symbol).is_some() && seen.insert(child.symbol)
            });
            pending.extend(graphs.map(|child| (child.symbol, instance.inner(child.id))));
        }
        Self::of(symbol)
    }

    /// One of its children.
    pub fn inner(&self, child: ChildId) -> Self {
        Self { root: self.root, path: [&self.path[..], &[child]].concat() }
    }

    /// One of its children, by id or name.
    pub(crate) fn find(&self, document: &Document, child: &str) -> Result<Self> {
        let graph = self.graph(document).ok_or_else(|| {
            Error::not_found(format!(
                "'instancePath' cannot reach '{child:.80}': what comes before it is not a graph."
            ))
        })?;
        Ok(self.inner(graph.find_child(child).map_err(refused)?.id))
    }

    /// Each child on the path with the graph that holds it, as far as they exist.
    pub fn levels<'a>(
        &self,
        document: &'a Document,
    ) -> impl Iterator<Item = (&'a Symbol, &'a Child)> {
        self.path.iter().scan(self.root, |symbol, id| {
            let graph = document.symbol(*symbol)?;
            let child = graph.child(*id)?;
            *symbol = child.symbol;
            Some((graph, child))
        })
    }

    /// The child at the end of the path with the graph that holds it, if it still exists.
    pub fn child<'a>(&self, document: &'a Document) -> Option<(&'a Symbol, &'a Child)> {
        self.levels(document).nth(self.path.len().checked_sub(1)?)
    }

    /// The operator that it is a use of, if it still exists.
    pub fn symbol(&self, document: &Document) -> Option<SymbolId> {
        match self.path[..] {
            [] => document.symbol(self.root).map(Symbol::id),
            _ => self.child(document).map(|(_, child)| child.symbol),
        }
    }

    /// The graph inside it, unless it is made of code.
    pub fn graph<'a>(&self, document: &'a Document) -> Option<&'a Symbol> {
        document.symbol(self.symbol(document)?)
    }

    /// Its operator's slots, or what is remembered of a placeholder's.
    pub fn signature<'a>(&self, world: World<'a>) -> Option<&'a Signature> {
        world.document.signature_or_placeholder(world.library, self.symbol(world.document)?)
    }

    /// One of its outputs.
    pub fn output(&self, output: SlotId) -> Target {
        Target { root: self.root, path: self.path.clone(), output }
    }

    /// The output that the view evaluates: the first that makes a picture, or else the first.
    /// A graph's own outputs count only while they are wired.
    pub fn main_output(&self, world: World) -> Option<Target> {
        let graph = self.graph(world.document);
        let outputs = self.signature(world)?.outputs.iter();
        let wired = outputs.filter(|output| {
            graph.is_none_or(|it| !it.sources(ChildId::PARENT, output.id).is_empty())
        });
        wired.min_by_key(|output| !makes_picture(output.ty)).map(|output| self.output(output.id))
    }

    /// A label for each level, as TiXL writes them: the symbol, `#n` if siblings share it, and a custom name.
    pub(crate) fn labels(&self, world: World) -> Vec<String> {
        let label = |(graph, child): (&Symbol, &Child)| {
            let mut label = symbol_name(world, child).to_owned();
            if graph.uses().any(|(symbol, count)| symbol == child.symbol && count > 1) {
                let earlier = graph.children().take_while(|other| other.id != child.id);
                label += &format!(
                    "#{}",
                    earlier.filter(|other| other.symbol == child.symbol).count() + 1
                );
            }
            child.name.as_ref().map_or(label.clone(), |name| format!("{label} ({name})"))
        };
        self.levels(world.document).map(label).collect()
    }
}

impl From<&Target> for Instance {
    fn from(target: &Target) -> Self {
        Self { root: target.root, path: target.path.clone() }
    }
}

pub(crate) fn makes_picture(ty: Type) -> bool {
    matches!(ty, Type::Command | Type::Texture | Type::Mesh | Type::Scene | Type::Points)
}

/// The name of a child's operator, even if that is missing.
pub(crate) fn symbol_name<'a>(world: World<'a>, child: &Child) -> &'a str {
    let signature = world.document.signature_or_placeholder(world.library, child.symbol);
    signature.map(|signature| &*signature.name).filter(|name| !name.is_empty()).unwrap_or("Unknown")
}
