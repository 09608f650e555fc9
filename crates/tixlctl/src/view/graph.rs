//! A graph at a glance: one line for each operator.
//!
//! ```text
//! Scene: 2 operators, 1 wire; showing draw (pinned)
//! cube = CubeMesh Scale=2
//! draw = DrawMesh Mesh<-cube.Data Color=[1,0,0,1] (selected)
//! ```

use std::collections::{BTreeMap, HashMap, HashSet};

use anyhow::Result;
use tiller_client::Session;
use tiller_protocol::{
    ChildState, Connection, GetContext, GetGraphState, GetSymbol, GraphState, InputState,
    Interpolation,
};
use uuid::Uuid;

use super::labels::short_id;
use super::{LONGEST_VALUE, Labels, count, rounded, shorten, value};

const MOST_KEYS: usize = 12;

/// The graph and those nested in it. The state must have been read with `includeSlotNames`.
pub fn graph(session: &mut Session, state: &GraphState) -> Result<String> {
    let members = enum_members(session, state)?;
    let context = session.call(&GetContext {})?;
    let view =
        context.output_view.filter(|_| context.composition_symbol_id == Some(state.symbol_id));
    let labels = labels(session, state, view.as_ref().and_then(|view| view.child_id))?;
    let shown = view.and_then(|view| {
        let child = view.child_id.filter(|id| labels.knows(*id));
        let name = child.map(|id| labels.handle(id)).or(view.symbol_name)?;
        Some(format!("; showing {name}{}", if view.is_pinned { " (pinned)" } else { "" }))
    });
    let nested = state.nested.iter().map(|graph| {
        level(graph, &Labels::of(graph), &members, &format!("; id {}", graph.symbol_id))
    });
    Ok([level(state, &labels, &members, &shown.unwrap_or_default())]
        .into_iter()
        .chain(nested)
        .collect::<Vec<_>>()
        .join("\n\n"))
}

/// A part of a graph also mentions operators outside it, and only the whole has their names.
fn labels(session: &mut Session, state: &GraphState, shown: Option<Uuid>) -> Result<Labels> {
    let labels = Labels::of(state);
    let mut mentioned =
        state.connections.iter().map(|wire| wire.source_parent_or_child_id).chain(shown);
    if mentioned.all(|id| id.is_nil() || labels.knows(id)) {
        return Ok(labels);
    }
    let composition_id = Some(state.symbol_id.to_string());
    Ok(Labels::of(&session.call(&GetGraphState { composition_id, ..Default::default() })?))
}

/// The names of enum members, by symbol, input and number.
type Members = HashMap<(Uuid, Uuid, i64), String>;

/// Most enums are stored as numbers, so the symbols with whole numbers in their inputs are looked up.
fn enum_members(session: &mut Session, state: &GraphState) -> Result<Members> {
    let mut members = Members::new();
    if session.is_tixl()? {
        return Ok(members);
    }
    let children = [state].into_iter().chain(&state.nested).flat_map(|graph| &graph.children);
    let numbered = children.filter(|child| child.inputs.iter().any(|input| input.value.is_i64()));
    for symbol in numbered.map(|child| child.symbol_id).collect::<HashSet<_>>() {
        for input in session
            .call(&GetSymbol { symbol_id: Some(symbol.to_string()), symbol_name: None })?
            .inputs
        {
            members.extend(
                input
                    .choices
                    .into_iter()
                    .map(|member| ((symbol, input.id, member.value.into()), member.name)),
            );
        }
    }
    Ok(members)
}

fn level(graph: &GraphState, labels: &Labels, members: &Members, remark: &str) -> String {
    let mut wires = HashMap::<Uuid, Vec<&Connection>>::new();
    for wire in graph.connections.iter().chain(&graph.missing_connections) {
        wires.entry(wire.target_parent_or_child_id).or_default().push(wire);
    }
    let wires_into = |id: Uuid| wires.get(&id).map_or_default(|wires| wired_inputs(wires, labels));
    let selected: HashSet<Uuid> =
        graph.selected_children.iter().map(|child| child.child_id).collect();

    let operators = count(graph.children.len() + graph.missing_children.len(), "operator");
    let wire_count = count(graph.connections.len() + graph.missing_connections.len(), "wire");
    let mut lines = vec![format!("{}: {operators}, {wire_count}{remark}", graph.symbol_name)];
    lines
        .extend(graph.inputs.iter().map(|input| format!("input {}: {}", input.name, input.r#type)));
    for child in &graph.children {
        let mut words =
            vec![labels.handle(child.child_id), "=".to_owned(), child.symbol_name.clone()];
        words.extend(
            child
                .name
                .iter()
                .filter(|_| !labels.is_named(child.child_id))
                .map(|name| format!("{name:?}")),
        );
        words.extend(wires_into(child.child_id));
        words.extend(child.inputs.iter().flat_map(|input| {
            let member = input
                .value
                .as_i64()
                .and_then(|number| members.get(&(child.symbol_id, input.id, number)));
            input_values(input, member)
        }));
        words.extend(marks(child, selected.contains(&child.child_id)));
        lines.push(words.join(" "));
        if let Some(status) = &child.status {
            let message =
                child.status_message.as_deref().unwrap_or_default().replace('\n', "\n    ");
            lines.push(format!("  ! {status}: {}", shorten(&message, 4 * LONGEST_VALUE)));
        }
    }
    for child in &graph.missing_children {
        let head =
            format!("{} = {} (missing operator)", short_id(child.child_id), child.display_name);
        lines.push([vec![head], wires_into(child.child_id)].concat().join(" "));
    }
    lines.extend(
        graph.outputs.iter().map(|output| format!("output {}: {}", output.name, output.r#type)),
    );
    lines.extend(
        wires_into(Uuid::nil())
            .into_iter()
            .map(|wire| format!("{} {wire}", labels.handle(Uuid::nil()))),
    );
    lines.join("\n")
}

/// `Input<-source.Output`, with the sources of a multi-input in order.
fn wired_inputs(wires: &[&Connection], labels: &Labels) -> Vec<String> {
    let mut inputs = BTreeMap::<String, Vec<String>>::new();
    for wire in wires {
        let output = wire.source_output.as_ref().map_or_default(|name| format!(".{name}"));
        let input = wire.target_input.clone().unwrap_or_else(|| short_id(wire.target_slot_id));
        inputs
            .entry(input)
            .or_default()
            .push(labels.handle(wire.source_parent_or_child_id) + &output);
    }
    inputs.into_iter().map(|(input, sources)| format!("{input}<-{}", sources.join(","))).collect()
}

/// `Input=value`, or `Input.X=keys(0s:1, 2s:0 Smooth)` for each animated component.
fn input_values(input: &InputState, member: Option<&String>) -> Vec<String> {
    let stored = member.cloned().unwrap_or_else(|| shorten(&value(&input.value), LONGEST_VALUE));
    let stored = format!("{}={stored}", input.name);
    let components: Vec<&String> =
        input.value.as_object().into_iter().flat_map(|parts| parts.keys()).collect();
    let curves: Vec<_> = input.keyframes.chunk_by(|a, b| a.component == b.component).collect();
    let show_stored = curves.len() < components.len().max(1) && !input.value.is_null();
    let curves = curves.into_iter().map(|keys| {
        let mut parts: Vec<String> = keys
            .iter()
            .take(MOST_KEYS)
            .map(|key| {
                let shape = Some(key.interpolation).filter(|shape| *shape != Interpolation::Linear);
                let shape = shape.map_or_default(|shape| format!(" {shape:?}"));
                format!("{}s:{}{shape}", rounded(key.time_in_secs), rounded(key.value))
            })
            .collect();
        parts.extend((keys.len() > MOST_KEYS).then(|| format!("{} more", keys.len() - MOST_KEYS)));
        let ends = [("before", input.pre_curve), ("after", input.post_curve)];
        let unusual = ends.into_iter().filter_map(|(end, mode)| {
            Some((end, mode.filter(|mode| *mode != Default::default())?))
        });
        parts.extend(unusual.map(|(end, mode)| format!("{end}: {mode:?}")));
        let component = components.get(keys[0].component).map_or_default(|name| format!(".{name}"));
        format!("{}{component}=keys({})", input.name, parts.join(", "))
    });
    show_stored.then_some(stored).into_iter().chain(curves).collect()
}

fn marks(child: &ChildState, selected: bool) -> impl Iterator<Item = String> {
    let states = [
        (child.is_bypassed, "(bypassed)"),
        (child.is_disabled, "(disabled)"),
        (selected, "(selected)"),
    ];
    let clip = child.time_clip.as_ref();
    let clip = clip.map(|clip| {
        format!("(bars {} to {})", rounded(clip.start_in_bars), rounded(clip.end_in_bars))
    });
    states.into_iter().filter(|(set, _)| *set).map(|(_, mark)| mark.to_owned()).chain(clip)
}
