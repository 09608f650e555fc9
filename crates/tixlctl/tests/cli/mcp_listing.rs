//! What `tixlctl mcp` tells a client before any editor exists.

use serde_json::{Value, json};

use crate::harness::Desk;
use crate::mcp_client::Mcp;

fn tools() -> Value {
    Mcp::start(&Desk::new()).request("tools/list", json!({}))["tools"].take()
}

#[test]
fn it_greets_with_a_guide_and_starts_no_editor_for_that() {
    let desk = Desk::new();
    let mut mcp = Mcp::start(&desk);
    assert!(mcp.greeting["instructions"].as_str().unwrap().contains("`diagnose`"));
    assert!(mcp.fails("look", json!({"widht": 3})).contains("Did you mean 'width'?"));
    assert!(mcp.fails("logs", json!({"minLevel": "errors"})).contains("one of debug"));
    assert!(mcp.fails("run_cue", json!({"text": "", "update": true})).contains("needs a `path`"));
    assert!(!desk.path("projects").exists());
}

#[test]
fn the_tool_list_is_the_reviewed_one() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/mcp_tools.json");
    let listing = format!("{:#}\n", tools());
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        std::fs::write(path, &listing).unwrap();
    }
    let reviewed = std::fs::read_to_string(path).unwrap();
    assert!(
        reviewed.lines().eq(listing.lines()),
        "run with UPDATE_SNAPSHOTS=1 and review the change to {path}"
    );
}

#[test]
fn the_tool_list_is_small_and_its_schemas_are_plain() {
    let tools = tools();
    assert!(tools.to_string().len() < 20_000, "{} bytes", tools.to_string().len());
    for tool in tools.as_array().unwrap() {
        let name = tool["name"].as_str().unwrap();
        assert!(tool["description"].as_str().unwrap().len() > 20, "{name}");
        assert_eq!(tool["inputSchema"]["type"], "object", "{name}");
        assert_plain(&tool["inputSchema"], name);
    }
}

fn assert_plain(schema: &Value, at: &str) {
    let keywords = schema.as_object().unwrap_or_else(|| panic!("{at} is not an object schema"));
    for keyword in keywords.keys() {
        assert!(
            ["type", "description", "enum", "items", "properties", "required"]
                .contains(&&**keyword),
            "{at} has {keyword}"
        );
    }
    match schema["type"].as_str() {
        Some("array") => assert_plain(&schema["items"], &format!("{at}[]")),
        Some("object" | "string" | "number" | "integer" | "boolean") => {}
        _ => panic!("{at} has no single type"),
    }
    for (name, property) in schema["properties"].as_object().into_iter().flatten() {
        assert_plain(property, &format!("{at}.{name}"));
    }
    for name in schema["required"].as_array().into_iter().flatten() {
        assert!(
            schema["properties"][name.as_str().unwrap()].is_object(),
            "{at} requires {name} but lacks it"
        );
    }
}
