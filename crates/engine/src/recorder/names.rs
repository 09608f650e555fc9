//! Puts variables and names in place of the ids that differ from run to run.

use std::collections::{BTreeMap, HashMap, HashSet};

use heck::ToLowerCamelCase;
use serde_json::{Map, Value};
use tiller_graph::{ChildId, SymbolId};
use tiller_protocol::parse_guid;

use crate::Session;

const CHILD_KEYS: [&str; 5] =
    ["childId", "childIds", "sourceChildId", "targetChildId", "instancePath"];
const SYMBOL_KEYS: [&str; 2] = ["symbolId", "compositionId"];
const SLOT_KEYS: [&str; 5] = ["inputId", "inputName", "sourceOutput", "targetInput", "name"];
/// The variables that the runner sets itself.
const RESERVED: [&str; 3] = ["dir", "tmp", "run"];
const SHORTEST_ID_PREFIX: usize = 8;

#[derive(Default)]
pub(super) struct Names {
    /// `${...}` by the id of each child and symbol that the replay makes anew.
    variables: BTreeMap<String, String>,
    /// Names by the id of slots.
    plain: HashMap<String, String>,
    /// The ids of the symbols that are graphs.
    graphs: HashSet<String>,
    /// The root's id by its name, since the scratch project has another.
    pub root: Option<(String, String)>,
    uses: HashMap<String, usize>,
}

impl Names {
    /// A variable that no earlier step has used.
    pub fn fresh(&mut self, hint: &str) -> String {
        let letters = hint.to_lower_camel_case().replace(|c: char| !c.is_alphanumeric(), "");
        let stem =
            if letters.is_empty() || RESERVED.contains(&&*letters) { "op".into() } else { letters };
        let uses = self.uses.entry(stem.clone()).or_default();
        *uses += 1;
        if *uses == 1 { stem } else { format!("{stem}_{uses}") }
    }

    pub fn bind(&mut self, id: impl ToString, reference: &str) {
        self.variables.insert(id.to_string(), format!("${{{reference}}}"));
    }

    /// What stands for a child or graph.
    pub fn of(&self, id: impl ToString) -> Option<String> {
        let id = id.to_string();
        if id == ChildId::PARENT.to_string() { Some(id) } else { self.variables.get(&id).cloned() }
    }

    pub fn forget_ids(&mut self) {
        self.variables.clear();
        self.graphs.clear();
    }

    /// What `addOp` finds an operator by in the scratch project, where `Package.Name` may mean nothing: its name if
    /// no other has that, and else its id.
    pub fn operator(&mut self, session: &Session, id: SymbolId) -> String {
        self.learn_slots(session, id);
        let (document, library) = (session.document(), &session.library);
        let is_unique =
            |name: &&String| document.find_symbol(library, name).is_ok_and(|it| it.id == id);
        let name = document.signature(library, id).map(|signature| &signature.name);
        name.filter(is_unique).map_or_else(|| id.to_string(), String::clone)
    }

    pub fn learn_slots(&mut self, session: &Session, symbol: SymbolId) {
        let Some(signature) = session.document().signature(&session.library, symbol) else {
            return;
        };
        let inputs = signature.inputs.iter().map(|slot| (slot.id.to_string(), &slot.name));
        let outputs = signature.outputs.iter().map(|slot| (slot.id.to_string(), &slot.name));
        self.graphs.extend(session.document().symbol(symbol).map(|_| symbol.to_string()));
        self.plain.extend(inputs.chain(outputs).map(|(id, name)| (id, name.clone())));
    }

    /// Gives the step an `as` if its reply has new ids, and from now on reads those ids as that variable.
    pub fn learn(&mut self, session: &Session, step: &mut Map<String, Value>, reply: &Value) {
        let mut made = Vec::new();
        self.collect(session, step, reply, String::new(), &mut made);
        if !made.is_empty() {
            let hint = ["name", "symbolName", "method"]
                .into_iter()
                .filter_map(|key| step.get(key)?.as_str())
                .find(|hint| parse_guid(hint).is_none());
            let variable = self.fresh(hint.unwrap_or_default());
            made.into_iter().for_each(|(id, path)| self.bind(id, &format!("{variable}{path}")));
            step.insert("as".into(), variable.into());
        }
    }

    fn collect(
        &mut self,
        session: &Session,
        step: &Map<String, Value>,
        reply: &Value,
        path: String,
        made: &mut Vec<(String, String)>,
    ) {
        let id = |value: &Value| value.as_str().map(str::to_owned);
        let items =
            |value: Option<&Value>| value.and_then(Value::as_array).cloned().unwrap_or_default();
        let symbol = reply["symbolId"].as_str().and_then(SymbolId::parse);
        symbol.into_iter().for_each(|symbol| self.learn_slots(session, symbol));
        match step.get("method").and_then(Value::as_str).unwrap_or_default() {
            "addOp" => made.extend(id(&reply["childId"]).zip(Some(format!("{path}.childId")))),
            "combineOps" => made.extend(
                ["childId", "symbolId"]
                    .iter()
                    .flat_map(|key| id(&reply[key]).zip(Some(format!("{path}.{key}")))),
            ),
            "duplicateOps" | "pasteOps" => {
                let copies = items(reply.get("childIds")).into_iter().enumerate();
                made.extend(copies.flat_map(|(index, copy)| {
                    id(&copy).zip(Some(format!("{path}.childIds[{index}]")))
                }));
            }
            "addInput" | "addOutput" => {
                self.plain.extend(id(&reply["slotId"]).zip(step.get("name").and_then(id)));
            }
            "batch" => {
                for (index, step) in
                    items(step.get("requests")).iter().filter_map(Value::as_object).enumerate()
                {
                    self.collect(
                        session,
                        step,
                        &reply["results"][index],
                        format!("{path}.results[{index}]"),
                        made,
                    );
                }
            }
            _ => {}
        }
    }

    /// The step as the replay must send it, or `None` if it names a child that the replay lacks.
    pub fn request(&self, step: Map<String, Value>) -> Option<Map<String, Value>> {
        let method = step.get("method").cloned().unwrap_or_default();
        let field = |(key, value): (String, Value)| {
            let id = value.as_str().and_then(parse_guid).map(|id| id.to_string());
            let variable = id.as_ref().and_then(|id| self.variables.get(id));
            let name = id
                .as_ref()
                .and_then(|id| self.plain.get(id))
                .map(|name| Value::from(literal(name)));
            Some(match (key.as_str(), value, variable, name) {
                ("requests", Value::Array(steps), ..) => {
                    let step = |step: Value| self.request(serde_json::from_value(step).ok()?);
                    (key, steps.into_iter().map(step).collect::<Option<_>>()?)
                }
                // Pasted uses of a graph name it, and its slots, by ids that the replay does not have.
                ("operators", pasted, ..)
                    if self.graphs.iter().any(|graph| pasted.to_string().contains(graph)) =>
                {
                    return None;
                }
                (child, value, ..) if CHILD_KEYS.contains(&child) => (key, self.children(value)?),
                (symbol, _, Some(variable), _) if SYMBOL_KEYS.contains(&symbol) => {
                    (key, variable.as_str().into())
                }
                ("symbolName", _, variable, _)
                    if method == "addOp"
                        && id.as_ref().is_some_and(|id| self.graphs.contains(id)) =>
                {
                    (key, variable?.as_str().into())
                }
                ("inputId", _, _, Some(name)) => ("inputName".into(), name),
                (slot, _, _, Some(name)) if SLOT_KEYS.contains(&slot) => (key, name),
                (symbol, Value::String(name), ..) if SYMBOL_KEYS.contains(&symbol) => {
                    (key, self.graph_named(&name).into())
                }
                (_, value, ..) => (key, escaped(value)),
            })
        };
        step.into_iter()
            .filter(|(key, value)| key == "value" || !value.is_null())
            .map(field)
            .collect()
    }

    fn graph_named(&self, name: &str) -> String {
        let root = self.root.as_ref().filter(|(root, _)| root.eq_ignore_ascii_case(name));
        root.and_then(|(_, id)| self.of(id)).unwrap_or_else(|| literal(name))
    }

    /// One child or a list of them, each given by id, by the start of an id or by a custom name.
    fn children(&self, value: Value) -> Option<Value> {
        match value {
            Value::Array(children) => {
                children.into_iter().map(|child| self.children(child)).collect()
            }
            Value::String(text) => match parse_guid(&text) {
                Some(id) => self.of(id).map(Value::from),
                None => {
                    let prefix = text.to_ascii_lowercase();
                    let first = self.variables.range(prefix.clone()..).next();
                    let found = first.filter(|(id, _)| {
                        prefix.len() >= SHORTEST_ID_PREFIX && id.starts_with(&prefix)
                    });
                    Some(
                        found
                            .map_or_else(|| literal(&text), |(_, variable)| variable.clone())
                            .into(),
                    )
                }
            },
            other => Some(other),
        }
    }
}

/// Text that the runner reads back unchanged.
pub(super) fn literal(text: &str) -> String {
    text.replace("${", "$${")
}

/// A value that the runner reads back unchanged.
pub(super) fn escaped(value: Value) -> Value {
    match value {
        Value::String(text) => literal(&text).into(),
        Value::Array(items) => items.into_iter().map(escaped).collect(),
        Value::Object(fields) => {
            fields.into_iter().map(|(key, value)| (literal(&key), escaped(value))).collect()
        }
        scalar => scalar,
    }
}
