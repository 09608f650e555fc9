//! A project's graphs.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::{Catalog, Child, ChildId, GraphError, Signature, SlotId, Symbol, SymbolId, spelling};
use crate::{InputDef, OutputDef, Type};

/// Something whose evaluation an edit changed. Moves and renames touch nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Touched {
    /// A child was added or removed, something was set on it, or a wire into it changed.
    Child { symbol: SymbolId, child: ChildId },
    /// The symbol was added or removed, or its own slots or the wires into its outputs changed.
    Symbol(SymbolId),
    /// The BPM changed.
    Tempo,
}

/// A project's graph symbols, its root and its tempo. It changes only by [`Edit`](crate::Edit)s.
#[derive(Clone, Debug)]
pub struct Document {
    pub(crate) symbols: IndexMap<SymbolId, Symbol, FxBuildHasher>,
    root: SymbolId,
    pub(crate) bpm: f64,
    remembered: FxHashMap<SymbolId, Signature>,
    pub(crate) touched: Vec<Touched>,
}

impl PartialEq for Document {
    fn eq(&self, other: &Self) -> bool {
        (self.root, self.bpm, &self.symbols) == (other.root, other.bpm, &other.symbols)
    }
}

impl Document {
    /// The tempo of a new document.
    pub const DEFAULT_BPM: f64 = 120.0;

    /// A document with an empty root.
    pub fn new(root: Signature) -> Self {
        Self {
            root: root.id,
            symbols: [(root.id, Symbol::new(root))].into_iter().collect(),
            bpm: Self::DEFAULT_BPM,
            remembered: FxHashMap::default(),
            touched: Vec::new(),
        }
    }

    /// The id of the symbol that opens first. That symbol always exists.
    pub fn root(&self) -> SymbolId {
        self.root
    }

    /// The symbol that opens first.
    pub fn root_symbol(&self) -> &Symbol {
        &self.symbols[&self.root]
    }

    /// Beats per minute. A bar is four beats.
    pub fn bpm(&self) -> f64 {
        self.bpm
    }

    /// Converts bars to seconds at this tempo.
    pub fn bars_to_secs(&self, bars: f64) -> f64 {
        bars * 240.0 / self.bpm
    }

    /// Converts seconds to bars at this tempo.
    pub fn secs_to_bars(&self, secs: f64) -> f64 {
        secs * self.bpm / 240.0
    }

    /// The graph with this id.
    pub fn symbol(&self, id: SymbolId) -> Option<&Symbol> {
        self.symbols.get(&id)
    }

    /// The graph with this id, or the error that says there is none.
    pub fn require_symbol(&self, id: SymbolId) -> Result<&Symbol, GraphError> {
        self.symbol(id).ok_or_else(|| no_graph(id))
    }

    /// Every graph.
    pub fn symbols(&self) -> impl ExactSizeIterator<Item = &Symbol> {
        self.symbols.values()
    }

    /// The signature of a graph or of one of the catalog's operators. `None` means a placeholder.
    pub fn signature<'a>(
        &'a self,
        catalog: &'a dyn Catalog,
        id: SymbolId,
    ) -> Option<&'a Signature> {
        self.symbol(id).map(|symbol| &symbol.signature).or_else(|| catalog.signature(id))
    }

    /// The names under which an operator, and the slots of it that were set or wired, were last seen.
    /// They label placeholders and stranded slots; the slots' types are `Unknown`, and a name never seen is empty.
    pub fn remembered(&self, id: SymbolId) -> Option<&Signature> {
        self.remembered.get(&id)
    }

    /// An operator's signature, or what is remembered of it if it is a placeholder.
    pub fn signature_or_placeholder<'a>(
        &'a self,
        catalog: &'a dyn Catalog,
        id: SymbolId,
    ) -> Option<&'a Signature> {
        self.signature(catalog, id).or_else(|| self.remembered(id))
    }

    /// A child's custom name, or else its operator's name.
    pub fn label<'a>(&'a self, catalog: &'a dyn Catalog, child: &'a Child) -> &'a str {
        let operator = || {
            self.signature_or_placeholder(catalog, child.symbol).map(|signature| &*signature.name)
        };
        child.name.as_deref().or_else(operator).filter(|name| !name.is_empty()).unwrap_or("Unknown")
    }

    /// Notes an operator's name, in case the operator is missing later.
    pub fn remember(&mut self, id: SymbolId, name: &str) {
        name_once(&mut self.remembered_mut(id).name, name);
    }

    /// Notes an input's name, in case the input is missing later.
    pub fn remember_input(&mut self, symbol: SymbolId, id: SlotId, name: &str) {
        let slots = &mut self.remembered_mut(symbol).inputs;
        match slots.iter_mut().find(|slot| slot.id == id) {
            Some(slot) => name_once(&mut slot.name, name),
            None => slots.push(InputDef { id, ..InputDef::new(name, Type::Unknown) }),
        }
    }

    /// Notes an output's name, in case the output is missing later.
    pub fn remember_output(&mut self, symbol: SymbolId, id: SlotId, name: &str) {
        let slots = &mut self.remembered_mut(symbol).outputs;
        match slots.iter_mut().find(|slot| slot.id == id) {
            Some(slot) => name_once(&mut slot.name, name),
            None => slots.push(OutputDef { id, ..OutputDef::new(name, Type::Unknown) }),
        }
    }

    fn remembered_mut(&mut self, id: SymbolId) -> &mut Signature {
        self.remembered.entry(id).or_insert_with(|| Signature::new(id, ""))
    }

    /// The names and ids of the graphs, then of the catalog's operators.
    pub fn names<'a>(
        &'a self,
        catalog: &'a dyn Catalog,
    ) -> impl Iterator<Item = (&'a str, SymbolId)> {
        let graphs = self.symbols().map(|symbol| (symbol.signature.name.as_str(), symbol.id()));
        graphs.chain(catalog.names().filter(|(_, id)| !self.symbols.contains_key(id)))
    }

    /// The operator or graph with this GUID, name (in any case) or `Package.Name`.
    /// The root, which nothing in the project can use, gives way to an operator of its name.
    pub fn find_symbol<'a>(
        &'a self,
        catalog: &'a dyn Catalog,
        text: &str,
    ) -> Result<&'a Signature, GraphError> {
        let named = |wanted: &str| -> Vec<&Signature> {
            let graphs = self.symbols().map(|symbol| &symbol.signature);
            let coded =
                catalog.ids_named(wanted).into_iter().filter(|id| !self.symbols.contains_key(id));
            graphs
                .filter(|graph| spelling::same(&graph.name, wanted))
                .chain(coded.filter_map(|id| catalog.signature(id)))
                .collect()
        };
        let mut found = match SymbolId::parse(text) {
            Some(id) => self.signature(catalog, id).into_iter().collect(),
            None => named(text),
        };
        if let Some((package, name)) = text.rsplit_once('.').filter(|_| found.is_empty()) {
            found = named(name);
            found.retain(|signature| spelling::same(&signature.package, package));
        }
        if found.len() > 1 {
            found.retain(|signature| signature.id != self.root);
        }
        match found[..] {
            [signature] => Ok(signature),
            [] => {
                let hint = spelling::hint(text, self.names(catalog).map(|(name, _)| name));
                Err(GraphError::NotFound(format!("there is no operator '{text}'{hint}")))
            }
            _ => {
                let each: Vec<_> = found
                    .iter()
                    .map(|it| format!("{} ({}, {})", it.name, it.package, it.id))
                    .collect();
                Err(GraphError::Ambiguous(format!(
                    "'{text}' names several operators; use an id: {}",
                    each.join(", ")
                )))
            }
        }
    }

    /// Whether `outer` is `inner` or uses it at any depth.
    pub fn contains(&self, outer: SymbolId, inner: SymbolId) -> bool {
        if !self.symbols.contains_key(&outer) {
            return outer == inner;
        }
        let mut seen = FxHashSet::from_iter([outer]);
        let mut pending = vec![outer];
        while let Some(id) = pending.pop() {
            let used = self.symbol(id).into_iter().flat_map(Symbol::uses);
            pending.extend(used.map(|(id, _)| id).filter(|id| seen.insert(*id)));
        }
        seen.contains(&inner)
    }

    /// What edits, rollbacks, undo and redo have touched since the last call.
    pub fn take_touched(&mut self) -> Vec<Touched> {
        std::mem::take(&mut self.touched)
    }
}

pub(crate) fn no_graph(id: SymbolId) -> GraphError {
    GraphError::NotFound(format!("the project has no composition {id}"))
}

fn name_once(known: &mut String, name: &str) {
    if known.is_empty() {
        known.push_str(name);
    }
}
