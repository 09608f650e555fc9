//! Turns operators' names into the ids that TiXL insists on.

use serde_json::{Map, Value};
use tiller_protocol::{
    self as protocol, ChildState, ErrorCode, GetGraphState, GraphState, InputState, parse_guid,
};

use super::Tixl;
use crate::Error;

/// The fewest characters of an id that stand for it.
const SHORTEST_PREFIX: usize = 8;

impl Tixl<'_> {
    /// One graph with all its inputs, and with the names that we keep.
    pub(super) fn graph(&mut self, composition: Option<&str>) -> Result<GraphState, Error> {
        let composition_id = composition.map(str::to_owned);
        let mut graph = self.client.call(&GetGraphState {
            composition_id,
            include_defaults: true,
            ..Default::default()
        })?;
        for child in &mut graph.children {
            child.name = child.name.take().or_else(|| self.names.get(&child.child_id).cloned());
        }
        Ok(graph)
    }

    /// Replaces the names in `childId` and `childIds` by ids.
    pub(super) fn resolve_children(
        &mut self,
        params: &mut Map<String, Value>,
    ) -> Result<(), Error> {
        let composition = params.get("compositionId").and_then(Value::as_str).map(str::to_owned);
        let keys = params.iter_mut().flat_map(|(key, value)| match (key.as_str(), value) {
            ("childIds", Value::Array(keys)) => keys.as_mut_slice(),
            ("childId", key) => std::slice::from_mut(key),
            _ => &mut [],
        });
        let keys =
            keys.filter_map(|key| if let Value::String(key) = key { Some(key) } else { None });
        self.resolve(composition.as_deref(), keys)
    }

    /// Replaces names by ids. The graph is read only if there is a name among them.
    pub(super) fn resolve<'k>(
        &mut self,
        composition: Option<&str>,
        keys: impl IntoIterator<Item = &'k mut String>,
    ) -> Result<(), Error> {
        let mut names = keys.into_iter().filter(|key| parse_guid(key).is_none()).peekable();
        if names.peek().is_some() {
            let graph = self.graph(composition)?;
            for name in names {
                *name = find_child(&graph, name)?.child_id.to_string();
            }
        }
        Ok(())
    }
}

/// The child with this id, id prefix or custom name.
pub(super) fn find_child<'g>(
    graph: &'g GraphState,
    key: &str,
) -> Result<&'g ChildState, protocol::Error> {
    let (id, lowercase) = (parse_guid(key), key.to_lowercase());
    let mut matches = graph.children.iter().filter(|child| {
        Some(child.child_id) == id
            || child.name.as_ref().is_some_and(|name| name.to_lowercase() == lowercase)
            || (key.len() >= SHORTEST_PREFIX && child.child_id.to_string().starts_with(&lowercase))
    });
    match (matches.next(), matches.next()) {
        (Some(child), None) => Ok(child),
        (Some(first), Some(second)) => {
            let detail =
                format!("'{key}' fits both {} and {}. Use an id.", first.child_id, second.child_id);
            Err(protocol::Error::new(ErrorCode::Ambiguous, detail))
        }
        (None, _) => {
            let hint = protocol::did_you_mean(
                key,
                graph.children.iter().filter_map(|child| child.name.as_deref()),
            );
            Err(protocol::Error::not_found(format!(
                "No operator '{key}' in {}.{hint}",
                graph.symbol_name
            )))
        }
    }
}

/// The input with this id or name, or the first one.
pub(super) fn find_input<'c>(
    child: &'c ChildState,
    key: Option<&str>,
) -> Result<&'c InputState, protocol::Error> {
    let fits = |input: &InputState, key: &str| {
        input.name.eq_ignore_ascii_case(key) || Some(input.id) == parse_guid(key)
    };
    child.inputs.iter().find(|input| key.is_none_or(|key| fits(input, key))).ok_or_else(|| {
        let key = key.unwrap_or_default();
        let hint =
            protocol::did_you_mean(key, child.inputs.iter().map(|input| input.name.as_str()));
        protocol::Error::not_found(format!("{} has no input '{key}'.{hint}", child.symbol_name))
    })
}
