//! `${name.path}` in a step's strings and keys.

use std::collections::HashMap;

use serde_json::Value;
use serde_json_path::JsonPath;

use super::Object;
use super::fields::unknown;

const MAX_EXPANSION_BYTES: usize = 64 << 20;

#[derive(Default)]
pub(crate) struct Variables(HashMap<String, Value>);

impl Variables {
    pub fn appear_in(fields: &Object) -> bool {
        serde_json::to_string(fields).is_ok_and(|text| text.contains("${"))
    }

    /// Keeps `value` if the step gave it a name.
    pub fn bind(&mut self, name: Option<&str>, value: Value) {
        self.0.extend(name.map(|name| (name.to_owned(), value)));
    }

    pub fn extend(&mut self, values: Object) {
        self.0.extend(values);
    }

    pub fn expand_text(&self, text: &str) -> Result<String, String> {
        self.text(text, &mut { MAX_EXPANSION_BYTES })
    }

    pub fn expand(&self, fields: &Object) -> Result<Object, String> {
        self.object(fields, &mut { MAX_EXPANSION_BYTES })
    }

    fn object(&self, fields: &Object, budget: &mut usize) -> Result<Object, String> {
        fields
            .iter()
            .map(|(key, value)| Ok((self.text(key, budget)?, self.value(value, budget)?)))
            .collect()
    }

    fn value(&self, value: &Value, budget: &mut usize) -> Result<Value, String> {
        Ok(match value {
            Value::String(text) => {
                match text.strip_prefix("${").and_then(|rest| rest.split_once('}')) {
                    // A string that is nothing but a reference keeps the type of what it names.
                    Some((reference, "")) => self.look_up(reference, budget)?.clone(),
                    _ => self.text(text, budget)?.into(),
                }
            }
            Value::Array(items) => {
                items.iter().map(|item| self.value(item, budget)).collect::<Result<_, _>>()?
            }
            Value::Object(fields) => self.object(fields, budget)?.into(),
            scalar => scalar.clone(),
        })
    }

    fn text(&self, mut rest: &str, budget: &mut usize) -> Result<String, String> {
        let mut text = String::new();
        while let Some((before, after)) = rest.split_once("${") {
            text += before;
            if before.ends_with('$') {
                text.push('{');
                rest = after;
                continue;
            }
            let (reference, after) =
                after.split_once('}').ok_or("`${` is never closed; write `$${` for the text")?;
            match self.look_up(reference, budget)? {
                Value::String(value) => text += value,
                value => text += &value.to_string(),
            }
            rest = after;
        }
        Ok(text + rest)
    }

    fn look_up(&self, reference: &str, budget: &mut usize) -> Result<&Value, String> {
        let (name, path) =
            reference.split_at(reference.find(['.', '[']).unwrap_or(reference.len()));
        let root = self.0.get(name).ok_or_else(|| {
            let mut known: Vec<_> = self.0.keys().map(String::as_str).collect();
            known.sort_unstable();
            unknown("variable", name, &known)
        })?;
        let path = JsonPath::parse(&format!("${path}"))
            .map_err(|error| format!("in ${{{reference}}}: {error}"))?;
        let found = path.query(root);
        let value = found.exactly_one().map_err(|_| {
            format!(
                "${{{reference}}} names {} values, not one; `{name}` is {}",
                found.len(),
                crate::brief(root)
            )
        })?;
        *budget = budget.checked_sub(value.to_string().len()).ok_or_else(|| {
            format!("the step's variables expand to more than {} MiB", MAX_EXPANSION_BYTES >> 20)
        })?;
        Ok(value)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn expand(value: Value) -> Result<Value, String> {
        let mut variables = Variables::default();
        variables.bind(Some("op"), json!({"childId": "a1", "size": [4, 2], "text": "${op}"}));
        variables.value(&value, &mut 1000)
    }

    #[test]
    fn a_lone_reference_keeps_its_type_and_others_become_text() {
        let expanded =
            expand(json!({"id-${op.childId}": ["${op.size}", "${op.size[0]}x${op.size[1]}"]}));
        assert_eq!(expanded, Ok(json!({"id-a1": [[4, 2], "4x2"]})));
    }

    #[test]
    fn escaped_and_substituted_text_is_not_expanded() {
        assert_eq!(expand(json!("$${op} $5 ${op.text}")), Ok(json!("${op} $5 ${op}")));
    }

    #[test]
    fn a_wrong_reference_is_named() {
        assert!(expand(json!("${opp}")).is_err_and(|why| why.contains("unknown variable `opp`")));
        assert!(expand(json!("${op.id}")).is_err_and(|why| why.contains("names 0 values")));
    }
}
