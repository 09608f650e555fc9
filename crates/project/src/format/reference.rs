//! How the file refers to things: by name where that is safe, else as `Name#id`, where only the id counts.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Display;

use tiller_graph::{Catalog, Document, GraphError, Signature, SlotId, SymbolId, spelling};

/// Marks one of the project's own operators, so that a built-in one of the same name never takes its place.
const OWN: &str = "operators/";

/// Splits `Name#id` or a bare id. Anything else is a name.
pub(super) fn split<Id>(text: &str, parse: fn(&str) -> Option<Id>) -> (&str, Option<Id>) {
    let (name, id) = text.rsplit_once('#').unwrap_or(("", text));
    parse(id).map_or((text, None), |id| (name, Some(id)))
}

pub(super) fn join(name: &str, id: impl Display) -> String {
    if name.is_empty() { id.to_string() } else { format!("{name}#{id}") }
}

/// The names of the operators that a file can use.
pub(super) struct Operators(HashMap<String, SymbolId>);

impl Operators {
    /// A graph wins over a built-in operator, and that over one of the project's own. Graphs that share a name lose it.
    pub fn new(document: &Document, catalog: &dyn Catalog) -> Self {
        let mut names = HashMap::new();
        for (name, id) in catalog.names() {
            let known = names.entry(name.to_lowercase()).or_insert(id);
            if *known == SymbolId::named(name) {
                *known = id;
            }
        }
        let mut graphs = HashMap::new();
        for symbol in document.symbols().filter(|symbol| symbol.id() != document.root()) {
            let name = &symbol.signature.name;
            graphs
                .entry(name.to_lowercase())
                .and_modify(|id| *id = unknown(name))
                .or_insert(symbol.id());
        }
        names.extend(graphs);
        // Names that differ only in how their accents are encoded stay apart, as saved files may use both.
        let accented: BTreeMap<_, _> = names
            .iter()
            .filter(|(name, _)| !name.is_ascii())
            .map(|(name, id)| (name.clone(), *id))
            .collect();
        for (name, id) in accented {
            names.entry(spelling::fold(&name)).or_insert(id);
        }
        Self(names)
    }

    /// The name and id that a reference stands for.
    pub fn resolve<'a>(&self, text: &'a str) -> (&'a str, SymbolId) {
        match (split(text, SymbolId::parse), text.strip_prefix(OWN)) {
            ((name, Some(id)), _) => (name, id),
            (_, Some(name)) => (name, SymbolId::named(name)),
            _ => {
                let found =
                    self.0.get(&text.to_lowercase()).or_else(|| self.0.get(&spelling::fold(text)));
                (text, found.copied().unwrap_or_else(|| unknown(text)))
            }
        }
    }

    pub fn refer(&self, name: &str, id: SymbolId) -> String {
        let forms = [format!("{OWN}{name}"), name.to_owned()];
        forms.into_iter().find(|form| self.resolve(form).1 == id).unwrap_or_else(|| join(name, id))
    }
}

/// The id of a placeholder of which only the name is known.
pub(super) fn unknown(name: &str) -> SymbolId {
    SymbolId::named(&format!("?{name}"))
}

/// Inputs or outputs.
#[derive(Clone, Copy)]
pub(super) enum Side {
    Input,
    Output,
}

impl Side {
    /// The declared slot of this name.
    pub fn find(self, signature: &Signature, name: &str) -> Result<SlotId, GraphError> {
        match self {
            Side::Input => signature.find_input(Some(name)).map(|slot| slot.id),
            Side::Output => signature.find_output(Some(name)).map(|slot| slot.id),
        }
    }

    /// The name and id that a reference to a slot stands for.
    pub fn resolve<'a>(self, signature: Option<&Signature>, text: &'a str) -> (&'a str, SlotId) {
        let declared = || self.find(signature?, text).ok();
        let (name, id) = split(text, SlotId::parse);
        (name, id.or_else(declared).unwrap_or_else(|| SlotId::named(name)))
    }

    pub fn refer(
        self,
        signature: Option<&Signature>,
        remembered: Option<&Signature>,
        id: SlotId,
    ) -> String {
        let name = signature.into_iter().chain(remembered).find_map(|signature| match self {
            Side::Input => signature.input(id).map(|slot| slot.name.as_str()),
            Side::Output => signature.output(id).map(|slot| slot.name.as_str()),
        });
        let name = name.unwrap_or_default();
        if self.resolve(signature, name).1 == id { name.to_owned() } else { join(name, id) }
    }
}
