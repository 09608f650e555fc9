//! What there is to work with: operators, methods and projects.

use std::collections::BTreeMap;

use serde_json::Value;
use tiller_protocol::{
    Description, InputInfo, MethodDescription, ProjectList, SymbolInfo, SymbolList,
};

use super::{LONGEST_VALUE, shorten, table, value};

/// The first sentence of a help text.
pub fn summary(help: &str) -> &str {
    let paragraph = help.lines().next().unwrap_or_default();
    paragraph.split_once(". ").map_or(paragraph, |(first, _)| first).trim_end_matches('.')
}

/// Where an operator is filed. A project's own have no category.
fn shelf<'a>(category: &'a str, package: &'a str) -> &'a str {
    if category.is_empty() { package } else { category }
}

/// One line for each operator.
pub fn symbols(list: &SymbolList) -> String {
    let mut lines: Vec<String> = list
        .symbols
        .iter()
        .map(|symbol| {
            format!(
                "{} ({}): {}",
                symbol.name,
                shelf(&symbol.category, &symbol.package),
                summary(&symbol.description)
            )
        })
        .collect();
    match list.total.saturating_sub(list.symbols.len()) {
        0 if lines.is_empty() => lines.push("no operator matches".to_owned()),
        0 => {}
        more => lines.push(format!("({more} more match; narrow the query or ask for more)")),
    }
    lines.join("\n")
}

/// Only the names, one line for each category.
pub fn catalogue(list: &SymbolList) -> String {
    let mut categories = BTreeMap::<&str, Vec<&str>>::new();
    for symbol in &list.symbols {
        categories.entry(shelf(&symbol.category, &symbol.package)).or_default().push(&symbol.name);
    }
    categories
        .into_iter()
        .map(|(category, names)| format!("{category}: {}\n", names.join(" ")))
        .collect()
}

/// An operator with its slots.
pub fn symbol(symbol: &SymbolInfo) -> String {
    let helped =
        |line: String, help: &str| if help.is_empty() { line } else { format!("{line} - {help}") };
    let head = helped(
        format!("{} ({})", symbol.name, shelf(&symbol.category, &symbol.package)),
        &symbol.description,
    );
    let inputs = symbol
        .inputs
        .iter()
        .map(|slot| helped(format!("  in  {}", input(slot)), &slot.description));
    let outputs = symbol
        .outputs
        .iter()
        .map(|slot| helped(format!("  out {}: {}", slot.name, slot.r#type), &slot.description));
    [head].into_iter().chain(inputs).chain(outputs).collect::<Vec<_>>().join("\n")
}

fn input(slot: &InputInfo) -> String {
    let members: Vec<&str> = slot.choices.iter().map(|member| member.name.as_str()).collect();
    let kind = if members.is_empty() { slot.r#type.clone() } else { members.join("|") };
    let member = slot
        .choices
        .iter()
        .find(|member| slot.default == member.value || slot.default == member.name);
    let default = member.map_or_else(
        || shorten(&value(&slot.default), LONGEST_VALUE),
        |member| member.name.clone(),
    );
    let default = if slot.default.is_null() { String::new() } else { format!(" = {default}") };
    let range = slot.min.zip(slot.max).map(|(min, max)| format!("{min} to {max}"));
    let many = slot.is_multi_input.then(|| "many wires".to_owned());
    let traits: Vec<String> =
        [many, slot.usage.clone(), range, slot.unit.clone()].into_iter().flatten().collect();
    let traits =
        if traits.is_empty() { String::new() } else { format!(" ({})", traits.join(", ")) };
    format!("{}: {kind}{default}{traits}", slot.name)
}

/// One line for each method or, `in_full`, their parameters and results too.
pub fn methods(description: &Description, in_full: bool) -> String {
    let brief = |method: &MethodDescription| {
        format!("{}: {}\n", signature(method, &[]), summary(&method.description))
    };
    description
        .methods
        .iter()
        .map(|entry| if in_full { method(entry) } else { brief(entry) })
        .collect()
}

/// `addOp(name?, ...)`, without the `hidden` parameters.
pub fn signature(method: &MethodDescription, hidden: &[&str]) -> String {
    let shown = fields(&method.params).filter(|(name, _)| !hidden.contains(&name.as_str()));
    let names: Vec<String> = shown.map(|(name, _)| marked(name, &method.params)).collect();
    format!("{}({})", method.name, names.join(", "))
}

fn method(method: &MethodDescription) -> String {
    let line = |name: String, field: &Value| {
        format!(
            "  {name}: {} - {}\n",
            type_name(field),
            field["description"].as_str().unwrap_or_default()
        )
    };
    let params: String = fields(&method.params)
        .map(|(name, field)| line(marked(name, &method.params), field))
        .collect();
    let result: String =
        fields(&method.result).map(|(name, field)| line(name.clone(), field)).collect();
    let section =
        |title, body: String| if body.is_empty() { body } else { format!("{title}:\n{body}") };
    format!(
        "{}: {}\n{}{}",
        method.name,
        method.description,
        section("Parameters", params),
        section("Result", result)
    )
}

fn fields(schema: &Value) -> impl Iterator<Item = (&String, &Value)> {
    schema["properties"].as_object().into_iter().flatten()
}

fn marked(name: &str, schema: &Value) -> String {
    let required =
        schema["required"].as_array().is_some_and(|names| names.iter().any(|given| given == name));
    format!("{name}{}", if required { "" } else { "?" })
}

fn type_name(schema: &Value) -> String {
    let names =
        |items: &[Value]| items.iter().filter_map(Value::as_str).collect::<Vec<_>>().join("|");
    match (&schema["enum"], &schema["type"]) {
        (Value::Array(members), _) | (_, Value::Array(members)) => names(members),
        (_, Value::String(name)) if name == "array" => format!("[{}]", type_name(&schema["items"])),
        (_, Value::String(name)) => name.clone(),
        _ => "any".to_owned(),
    }
}

/// One line for each project.
pub fn projects(list: &ProjectList) -> String {
    table(list.projects.iter().map(|project| {
        let marks = [
            project.is_open.then_some("open"),
            project.has_unsaved_edits.then_some("unsaved edits"),
        ];
        let marks: Vec<&str> = marks.into_iter().flatten().collect();
        [
            project.name.clone(),
            project.path.clone().unwrap_or_else(|| "(built in)".to_owned()),
            marks.join(", "),
        ]
    }))
}
