//! Tool schemas in the subset of JSON Schema that every MCP client takes: each property has one type, arrays have
//! `items`, and there are no boolean schemas, references or unions.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

/// The schema of `T`, with its doc comment as the `description`.
pub fn of<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    plain(settings.into_generator().into_root_schema_for::<T>().as_value())
}

/// A schema cut down to the subset. What may be any JSON becomes a string, which the slot's type then reads.
pub fn plain(schema: &Value) -> Value {
    let kind = match &schema["type"] {
        Value::Array(kinds) => kinds.first(),
        kind => Some(kind),
    };
    let kind = kind.and_then(Value::as_str).unwrap_or("string");
    let mut plain = json!({"type": kind});
    if let Some(help) = schema["description"].as_str() {
        plain["description"] = help.split_whitespace().collect::<Vec<_>>().join(" ").into();
    }
    if let Some(members) = schema["enum"].as_array() {
        plain["enum"] = members.iter().filter(|member| member.is_string()).cloned().collect();
    }
    if kind == "array" {
        plain["items"] = self::plain(&schema["items"]);
    }
    if let Some(properties) = schema["properties"].as_object() {
        let properties =
            properties.iter().map(|(name, property)| (name.clone(), self::plain(property)));
        plain["properties"] = properties.collect::<Map<_, _>>().into();
    }
    if let Some(required) = schema.get("required") {
        plain["required"] = required.clone();
    }
    plain
}

/// Some clients send arrays and objects as JSON text. This reads such text wherever the schema wants one.
pub fn read_json_text(value: &mut Value, schema: &Value) {
    if matches!(schema["type"].as_str(), Some("array" | "object"))
        && let Some(parsed) = value.as_str().and_then(|text| serde_json::from_str(text).ok())
    {
        *value = parsed;
    }
    match value {
        Value::Array(items) => {
            items.iter_mut().for_each(|item| read_json_text(item, &schema["items"]))
        }
        Value::Object(fields) => fields
            .iter_mut()
            .for_each(|(key, field)| read_json_text(field, &schema["properties"][key])),
        _ => {}
    }
}
