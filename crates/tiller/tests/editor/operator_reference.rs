//! `docs/operators.md` is written from the operators' declarations. `UPDATE_DOCS=1` rewrites it.

use std::fmt::Write;
use std::path::Path;

use tiller_graph::{InputDef, Signature, Style, Type, Value};

const HEAD: &str = "# Operators

Every built-in operator. This page is generated from their declarations, which `listSymbols` and `getSymbol` also read;
`UPDATE_DOCS=1 cargo test --release -p tiller operator_reference` rewrites it. A type with `[]` takes any number of
wires. The Widget column gives the span of an input's slider. It is no limit, and values may leave it.
";

fn cell(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").replace('|', "\\|").replace('<', "&lt;")
}

fn row(input: &InputDef) -> String {
    let ty = if input.choices.is_some() { "Enum" } else { input.ty.name() };
    let default = match (&input.default, input.ty) {
        (Value::None, _) | (_, Type::Gradient | Type::Curve) => String::new(),
        (value, _) => {
            format!("`{}`", input.encode_as(value, Style::Plain).to_string().replace('|', "\\|"))
        }
    };
    let mut help = input.help.clone();
    if let Some(choices) = &input.choices {
        let names: Vec<_> = choices.members.iter().map(|member| &*member.0).collect();
        write!(help, " One of {}.", names.join(", ")).unwrap();
    }
    let widget = input.range.map_or_default(|(min, max)| format!(" {min} to {max}"));
    help.extend(input.unit.as_ref().map(|unit| format!(" In {unit}.")));
    format!(
        "| {} | {ty}{} | {default} |{widget} | {} |\n",
        input.name,
        if input.multi { "[]" } else { "" },
        cell(&help)
    )
}

fn section(operator: &Signature) -> String {
    let mut text = format!("\n### {}\n\n{}\n\n", operator.name, operator.description);
    text += "| Slot | Type | Default | Widget | |\n|---|---|---|---|---|\n";
    text.extend(operator.inputs.iter().map(row));
    text.extend(
        operator
            .outputs
            .iter()
            .map(|it| format!("| → {} | {} | | | {} |\n", it.name, it.ty.name(), cell(&it.help))),
    );
    text
}

#[test]
fn the_page_matches_the_declarations() {
    let library = tiller_engine::built_in_operators();
    let mut operators: Vec<_> = library.signatures().collect();
    operators.sort_by_key(|operator| &operator.category);
    let categories = || operators.chunk_by(|a, b| a.category == b.category);

    let mut page = format!("{HEAD}\n| Category | Operators |\n|---|---|\n");
    for members in categories() {
        let links: Vec<_> = members
            .iter()
            .map(|it| format!("[{}](#{})", it.name, it.name.to_lowercase()))
            .collect();
        writeln!(page, "| {} | {} |", members[0].category, links.join(", ")).unwrap();
    }
    for members in categories() {
        write!(page, "\n## Category: {}\n", members[0].category).unwrap();
        page.extend(members.iter().map(|operator| section(operator)));
    }

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/operators.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, &page).unwrap();
    }
    let committed = std::fs::read_to_string(&path).unwrap_or_default().replace("\r\n", "\n");
    assert!(committed == page, "docs/operators.md is stale; run this test with UPDATE_DOCS=1");
}
