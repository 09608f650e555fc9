//! Generates `docs/methods.md` and `docs/protocol.schema.json`. `UPDATE_DOCS=1` rewrites them.

use std::path::Path;

use serde_json::{Map, Value, json};
use tiller_protocol::{ErrorCode, Kind, METHODS, MethodDescription, MethodInfo, Origin, Response};

const INTRODUCTION: &str = "# Methods

Generated from the declarations in `crates/protocol`; `UPDATE_DOCS=1 cargo test -p tiller-protocol` rewrites it.
[protocol.md](protocol.md) has the transport and the value encodings, and [protocol.schema.json](protocol.schema.json)
the same methods as JSON Schema. `?` marks what may be absent.

A *read* changes nothing in the editor. An *edit* is also an action of `dispatch`, and, except for `trigger`, one undo
step. Both may be in a `batch`; a *control* may not. TiXL has the methods marked as its own, without Tiller's added
parameters and fields.
";

fn assert_current(name: &str, generated: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs").join(name);
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, generated).unwrap();
    }
    let stored = std::fs::read_to_string(path).unwrap_or_default();
    assert!(
        stored.lines().eq(generated.lines()),
        "docs/{name} is stale: run this test with UPDATE_DOCS=1"
    );
}

fn methods() -> Vec<MethodDescription> {
    METHODS.iter().map(MethodInfo::describe).collect()
}

#[test]
fn the_reference_page_is_current() {
    let mut page =
        format!("{INTRODUCTION}\n| Method | Kind | From | Summary |\n|---|---|---|---|\n");
    for MethodDescription { name, kind, origin, description, .. } in methods() {
        let kind = match kind {
            Kind::Read => "read",
            Kind::Edit => "edit",
            Kind::Control => "control",
        };
        let origin = match origin {
            Origin::Baseline => "TiXL",
            Origin::LaterTixl => "later TiXL",
            Origin::Tiller | Origin::Custom => "Tiller",
        };
        let summary =
            description.lines().next().unwrap().split(". ").next().unwrap().trim_end_matches('.');
        page +=
            &format!("| [`{name}`](#{}) | {kind} | {origin} | {summary} |\n", name.to_lowercase());
    }
    for method in methods() {
        page += &format!("\n## {}\n\n{}\n", method.name, method.description);
        for (heading, schema) in [("Parameter", &method.params), ("Result", &method.result)] {
            let rows = rows(schema, "");
            if !rows.is_empty() {
                page += &format!("\n| {heading} | Type | |\n|---|---|---|\n{rows}");
            }
        }
    }
    page += "\n## Error codes\n\n| Code | Meaning |\n|---|---|\n";
    page.extend(ErrorCode::ALL.iter().map(|(code, meaning)| format!("| `{code}` | {meaning} |\n")));
    assert_current("methods.md", &page);
}

/// A table row for each field, followed by the rows of the fields within it.
fn rows(schema: &Value, prefix: &str) -> String {
    let row = |(name, field): (&String, &Value)| {
        let required =
            schema["required"].as_array().is_some_and(|names| names.contains(&json!(name)));
        let (mark, help) =
            (if required { "" } else { "?" }, field["description"].as_str().unwrap_or_default());
        assert!(!help.is_empty(), "{prefix}{name} has no doc comment");
        let nullable = required
            && field["type"].as_array().is_some_and(|types| types.contains(&json!("null")));
        let ty = type_name(field) + if nullable { " or null" } else { "" };
        let within = rows(field, &format!("{prefix}{name}."))
            + &rows(&field["items"], &format!("{prefix}{name}[]."));
        format!("| `{prefix}{name}`{mark} | {ty} | {} |\n{within}", help.replace('\n', " "))
    };
    schema["properties"].as_object().into_iter().flatten().map(row).collect()
}

fn type_name(schema: &Value) -> String {
    let either = |key: &str, name: &dyn Fn(&Value) -> String| {
        let all = schema[key]
            .as_array()?
            .iter()
            .filter(|one| !one.is_null() && *one != "null" && one["type"] != "null");
        Some(all.map(name).collect::<Vec<_>>().join(" or "))
    };
    let plain = |name: &Value| match name.as_str() {
        Some("array") => format!("array of {}", type_name(&schema["items"])),
        Some("string") if schema["format"] == "uuid" => "id".to_owned(),
        Some(name) => name.to_owned(),
        None if schema.get("$ref").is_some() => "the same".to_owned(),
        None => "any".to_owned(),
    };
    let constant = schema.get("const").map(|value| format!("`{value}`"));
    constant
        .or_else(|| either("enum", &|member| format!("`{member}`")))
        .or_else(|| either("oneOf", &type_name))
        .or_else(|| either("anyOf", &type_name))
        .or_else(|| either("type", &plain))
        .unwrap_or_else(|| plain(&schema["type"]))
}

#[test]
fn the_schema_is_current() {
    let mut definitions = Map::new();
    let mut requests = Vec::new();
    let mut define = |name: String, mut schema: Value| {
        // Its own `$id` makes a schema the root of the `$ref`s within it.
        schema["$id"] = json!(name);
        schema.as_object_mut().unwrap().shift_remove("$schema");
        definitions.insert(name, schema);
    };
    for MethodDescription { name, description, mut params, result, .. } in methods() {
        let required = params["required"].as_array().cloned().unwrap_or_default();
        params["description"] = json!(description);
        params["properties"]["id"] = json!({ "description": "Echoed in the reply." });
        params["properties"]["method"] = json!({ "const": name });
        params["required"] = [json!("method")].into_iter().chain(required).collect();
        requests.push(json!({ "$ref": format!("{name}.request") }));
        define(format!("{name}.request"), params);
        define(format!("{name}.result"), result);
    }
    define("reply".to_owned(), schemars::schema_for!(Response).to_value());
    let schema = json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A request to Tiller",
        "description": "`$defs` has `METHOD.request` and `METHOD.result` for each method, and `reply` for the envelope.",
        "oneOf": requests,
        "$defs": definitions,
    });
    assert_current("protocol.schema.json", &format!("{schema:#}\n"));
}

#[test]
fn parameter_schemas_stand_alone() {
    for method in methods() {
        assert!(!method.params.to_string().contains("$ref"), "{}", method.name);
        assert_eq!(method.params["type"], "object", "{}", method.name);
        assert_eq!(method.result["type"], "object", "{}", method.name);
    }
}
