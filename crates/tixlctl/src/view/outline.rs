//! Any JSON result as `key: value` lines, and slot values in their short forms.

use serde_json::{Map, Value};

/// Objects and lists up to this length stay on one line.
const LINE_WIDTH: usize = 100;

/// A result as indented `key: value` lines; `ok` if it is empty.
pub fn outline(result: &Value) -> String {
    match result {
        Value::Object(fields) if fields.is_empty() => "ok".to_owned(),
        result => lines(result).join("\n"),
    }
}

fn lines(json: &Value) -> Vec<String> {
    let inline = |json: &Value| match json {
        Value::String(text) => {
            (!text.contains('\n')).then(|| if text.is_empty() { value(json) } else { text.clone() })
        }
        _ => Some(value(json)).filter(|line| line.len() <= LINE_WIDTH),
    };
    let entry = |head: String, json: &Value| match inline(json) {
        Some(line) => vec![format!("{head} {line}")],
        None => [head]
            .into_iter()
            .chain(lines(json).into_iter().map(|line| format!("  {line}")))
            .collect(),
    };
    match json {
        Value::Object(fields) => {
            fields.iter().flat_map(|(key, json)| entry(format!("{key}:"), json)).collect()
        }
        Value::Array(items) if !items.iter().all(Value::is_number) => {
            items.iter().flat_map(|item| entry("-".to_owned(), item)).collect()
        }
        Value::String(text) => text.lines().map(str::to_owned).collect(),
        other => vec![value(other)],
    }
}

/// A value on one line, in a form that `setInput` takes back: vectors and lists as arrays, whole numbers bare.
pub fn value(json: &Value) -> String {
    let list = |items: &mut dyn Iterator<Item = &Value>| {
        format!("[{}]", items.map(value).collect::<Vec<_>>().join(","))
    };
    match json {
        Value::Number(number) if number.is_f64() => {
            let text = number.to_string();
            text.trim_suffix(".0").to_owned()
        }
        Value::Array(items) => list(&mut items.iter()),
        Value::Object(fields) if is_vector(fields) => list(&mut fields.values()),
        Value::Object(fields) if let Some(inner) = wrapped(fields) => value(inner),
        Value::Object(fields) => {
            // The ids of a gradient's steps mean nothing, and are made anew.
            let telling = fields
                .iter()
                .filter(|(key, _)| *key != "Id" || !fields.contains_key("NormalizedPosition"));
            let fields: Vec<_> = telling
                .map(|(key, json)| format!("{}:{}", Value::from(&**key), value(json)))
                .collect();
            format!("{{{}}}", fields.join(","))
        }
        other => other.to_string(),
    }
}

fn is_vector(fields: &Map<String, Value>) -> bool {
    let starts = |parts: [&str; 4]| fields.keys().eq(parts.into_iter().take(fields.len()));
    fields.len() >= 2 && (starts(["X", "Y", "Z", "W"]) || starts(["R", "G", "B", "A"]))
}

/// What is inside the wrapper that TiXL puts around a list, gradient or curve.
fn wrapped(fields: &Map<String, Value>) -> Option<&Value> {
    ["Values", "Gradient", "Curve"]
        .into_iter()
        .find_map(|key| fields.get(key))
        .filter(|_| fields.len() == 1)
}

/// A number to four decimals at most.
pub fn rounded(number: f64) -> String {
    // Adding zero turns -0 into 0.
    ((number * 1e4).round() / 1e4 + 0.0).to_string()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn values_take_their_short_forms() {
        assert_eq!(value(&json!({"X": 1.0, "Y": 0.25, "Z": -3.0})), "[1,0.25,-3]");
        assert_eq!(value(&json!({"Values": ["a\n", "b"]})), r#"["a\n","b"]"#);
        let step = json!({"Id": "1", "NormalizedPosition": 0.5, "Color": {"R": 1, "G": 0, "B": 0, "A": 1}});
        assert_eq!(
            value(&json!({"Gradient": {"Steps": [step]}})),
            r#"{"Steps":[{"NormalizedPosition":0.5,"Color":[1,0,0,1]}]}"#
        );
        assert_eq!(value(&json!({"X": 1, "Width": 2.0})), r#"{"X":1,"Width":2}"#);
    }

    #[test]
    fn only_what_is_long_takes_several_lines() {
        let long = "x".repeat(LINE_WIDTH);
        let result = json!({"size": {"width": 2}, "items": [long, {"a": 1}], "text": "one\ntwo"});
        let expected = format!(
            "size: {{\"width\":2}}\nitems:\n  - {long}\n  - {{\"a\":1}}\ntext:\n  one\n  two"
        );
        assert_eq!(outline(&result), expected);
    }
}
