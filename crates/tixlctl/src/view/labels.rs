//! The shortest way to name each operator that requests also accept.

use std::collections::HashMap;

use tiller_client::Session;
use tiller_protocol::{GetGraphState, GraphState};
use uuid::Uuid;

/// Handles for the operators of one graph.
#[derive(Default)]
pub struct Labels {
    /// Each operator's custom name, if no other has it, and its symbol's name.
    children: HashMap<Uuid, (Option<String>, String)>,
}

impl Labels {
    pub fn of(graph: &GraphState) -> Self {
        let mut uses = HashMap::<String, usize>::new();
        for name in graph.children.iter().filter_map(|child| child.name.as_ref()) {
            *uses.entry(name.to_lowercase()).or_default() += 1;
        }
        let children = graph.children.iter().map(|child| {
            let name = child.name.clone().filter(|name| uses[&name.to_lowercase()] == 1);
            (child.child_id, (name, child.symbol_name.clone()))
        });
        Self { children: children.collect() }
    }

    /// The labels of the graph in focus, read only if they are `needed`. Without a graph, operators go by their ids.
    pub fn fetch(session: &mut Session, needed: bool) -> Self {
        let graph = needed.then(|| session.call(&GetGraphState::default()).ok()).flatten();
        graph.as_ref().map_or_default(Self::of)
    }

    /// The custom name, or else the start of the id. The composition's own slots are `parent`.
    pub fn handle(&self, id: Uuid) -> String {
        match self.children.get(&id) {
            Some((Some(name), _))
                if name.chars().all(|c| c.is_alphanumeric() || "_-".contains(c)) =>
            {
                name.clone()
            }
            Some((Some(name), _)) => format!("{name:?}"),
            _ if id.is_nil() => "(parent)".to_owned(),
            _ => short_id(id),
        }
    }

    /// Whether the operator is in the graph.
    pub fn knows(&self, id: Uuid) -> bool {
        self.children.contains_key(&id)
    }

    /// Whether the handle is the operator's custom name.
    pub fn is_named(&self, id: Uuid) -> bool {
        self.children.get(&id).is_some_and(|(name, _)| name.is_some())
    }

    /// The handle with the operator's kind: `cube (CubeMesh)`.
    pub fn title(&self, id: Uuid) -> String {
        let kind = self.children.get(&id).map(|(_, symbol)| format!(" ({symbol})"));
        self.handle(id) + &kind.unwrap_or_default()
    }
}

/// The first eight digits of an id.
pub fn short_id(id: Uuid) -> String {
    format!("{:08x}", id.as_fields().0)
}
