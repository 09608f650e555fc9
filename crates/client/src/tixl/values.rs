//! Spells values the one way that TiXL reads. It takes an array for a vector without complaint, and stores zeros.

use serde_json::{Map, Value, json};

/// `value` in the shape of `current`, the input's value as TiXL reports it. The error says what was expected.
pub(super) fn spell_out(value: Value, current: &Value) -> Result<Value, String> {
    let value = match value {
        // An unset text input also reads as null.
        Value::String(text) if !current.is_string() && !current.is_null() => from_text(text),
        value => value,
    };
    let Some(shape) = current.as_object() else { return Ok(value) };
    let keys: Vec<&str> = shape.keys().map(String::as_str).collect();
    let is_vector = keys.first() == Some(&"X");
    match value {
        Value::Array(items) if keys == ["Values"] => {
            let spell = |item| {
                if let Value::Array(parts) = item {
                    vector(&["X", "Y", "Z", "W"], parts)
                } else {
                    item
                }
            };
            Ok(json!({"Values": items.into_iter().map(spell).collect::<Value>()}))
        }
        Value::Array(parts) if is_vector && parts.len() == keys.len() => Ok(vector(&keys, parts)),
        Value::Object(given) if keys.iter().all(|key| given.contains_key(*key)) => Ok(given.into()),
        Value::Object(size)
            if size.contains_key("Width") && size.contains_key("Height") && keys.len() == 2 =>
        {
            Ok(size.into())
        }
        _ if is_vector => Err(format!("{} numbers", keys.len())),
        _ => Err(format!("an object with '{}'", keys.join("', '"))),
    }
}

fn vector(keys: &[&str], parts: Vec<Value>) -> Value {
    keys.iter().map(|key| (*key).to_owned()).zip(parts).collect::<Map<_, _>>().into()
}

fn from_text(text: String) -> Value {
    let json = |text: &str| serde_json::from_str(text).ok();
    colour(&text)
        .or_else(|| json(&text))
        .or_else(|| json(&format!("[{text}]")))
        .unwrap_or(Value::String(text))
}

fn colour(text: &str) -> Option<Value> {
    let digits = text.strip_prefix('#').filter(|digits| matches!(digits.len(), 6 | 8))?;
    let rgba = u32::from_str_radix(&format!("{digits:f<8}"), 16).ok()?;
    Some(rgba.to_be_bytes().map(|byte| f64::from(byte) / 255.0).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_forms_take_the_shape_of_the_stored_value() {
        let (rgba, list) = (json!({"X": 1, "Y": 1, "Z": 1, "W": 1}), json!({"Values": []}));
        let red = json!({"X": 1.0, "Y": 0.0, "Z": 0.0, "W": 1.0});
        for given in [
            json!("#ff0000"),
            json!([1.0, 0.0, 0.0, 1.0]),
            json!("1.0, 0.0, 0.0, 1.0"),
            red.clone(),
        ] {
            assert_eq!(spell_out(given, &rgba), Ok(red.clone()));
        }
        assert_eq!(spell_out(json!([1, 2]), &list), Ok(json!({"Values": [1, 2]})));
        assert_eq!(spell_out(json!("2.5"), &json!(1.0)), Ok(json!(2.5)));
        assert_eq!(spell_out(json!("[1, 2]"), &json!("")), Ok(json!("[1, 2]")));
    }

    #[test]
    fn what_tixl_would_fill_with_zeros_is_refused() {
        let position = json!({"X": 0, "Y": 0, "Z": 0});
        for given in [json!([1, 2]), json!({"X": 1}), json!({"x": 1, "y": 2, "z": 3}), json!(1)] {
            assert_eq!(spell_out(given, &position), Err("3 numbers".to_owned()));
        }
    }
}
