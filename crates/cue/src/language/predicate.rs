//! Tests on JSON values, and the JSONPath queries that choose the values.

use regex::Regex;
use serde::Deserialize;
use serde_json::Value;
use serde_json_path::JsonPath;

use super::Object;
use super::fields::Fields;
use crate::brief;
use crate::outcome::Failure;

/// The editor computes in 32-bit floats, so numbers this close, relatively, are equal.
const FLOAT_PRECISION: f64 = 1e-6;

/// A plain value to equal, or an object of tests that must all hold.
#[derive(Debug, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) struct Predicate {
    written: Value,
    tests: Vec<Test>,
}

#[derive(Debug)]
enum Test {
    Equals { value: Value, within: f64 },
    Bound { holds: fn(&f64, &f64) -> bool, limit: f64 },
    Contains(Value),
    Matches(Regex),
    Length(Predicate),
    Not(Predicate),
    Count(Predicate),
    Exists(bool),
    List(Predicate),
}

impl TryFrom<Value> for Predicate {
    type Error = String;

    fn try_from(written: Value) -> Result<Self, String> {
        let tests = match &written {
            Value::Object(tests) => parse_tests(Fields::new(tests.clone()))?,
            value => vec![Test::Equals { value: value.clone(), within: 0.0 }],
        };
        Ok(Self { written, tests })
    }
}

fn parse_tests(mut fields: Fields) -> Result<Vec<Test>, String> {
    let mut tests = Vec::new();
    match (fields.optional("equals")?, fields.optional("within")?) {
        (Some(value), within) => tests.push(Test::Equals { value, within: within.unwrap_or(0.0) }),
        (None, Some(_)) => return Err("`within` goes with `equals`".into()),
        (None, None) => {}
    }
    let mut bound = |key, holds| {
        fields.optional(key).map(|limit| limit.map(|limit| Test::Bound { holds, limit }))
    };
    let bounds = [
        bound("min", f64::ge)?,
        bound("max", f64::le)?,
        bound("above", f64::gt)?,
        bound("below", f64::lt)?,
    ];
    tests.extend(bounds.into_iter().flatten());
    tests.extend(fields.optional("contains")?.map(Test::Contains));
    if let Some(pattern) = fields.optional::<String>("matches")? {
        tests.push(Test::Matches(Regex::new(&pattern).map_err(|error| error.to_string())?));
    }
    tests.extend(fields.optional("length")?.map(Test::Length));
    tests.extend(fields.optional("not")?.map(Test::Not));
    tests.extend(fields.optional("count")?.map(Test::Count));
    tests.extend(fields.optional("exists")?.map(Test::Exists));
    tests.extend(fields.optional("list")?.map(Test::List));
    fields
        .finish()
        .map_err(|why| format!("{why} (to compare with an object, use `equals` or `contains`)"))?;
    if tests.is_empty() { Err("{} tests nothing".into()) } else { Ok(tests) }
}

impl Predicate {
    pub fn holds(&self, value: &Value) -> bool {
        self.holds_for_all(&[value])
    }

    /// Every test of a value needs at least one value, so a mistyped path never passes.
    fn holds_for_all(&self, values: &[&Value]) -> bool {
        let each = |test: &dyn Fn(&Value) -> bool| {
            !values.is_empty() && values.iter().all(|value| test(value))
        };
        self.tests.iter().all(|test| match test {
            Test::Count(count) => count.holds(&values.len().into()),
            Test::List(list) => list.holds(&values.iter().copied().cloned().collect()),
            Test::Exists(wanted) => values.is_empty() != *wanted,
            Test::Equals { value: wanted, within } => each(&|value| equal(value, wanted, *within)),
            Test::Bound { holds, limit } => {
                each(&|value| value.as_f64().is_some_and(|number| holds(&number, limit)))
            }
            Test::Contains(part) => each(&|value| contains(value, part)),
            Test::Matches(pattern) => {
                each(&|value| value.as_str().is_some_and(|text| pattern.is_match(text)))
            }
            Test::Length(wanted) => {
                each(&|value| length(value).is_some_and(|length| wanted.holds(&length.into())))
            }
            Test::Not(inner) => each(&|value| !inner.holds(value)),
        })
    }

    /// Reads a plain string as text to look for, and anything else as usual.
    pub fn for_text(written: Value) -> Result<Self, String> {
        match &written {
            Value::String(_) => Ok(Self { tests: vec![Test::Contains(written.clone())], written }),
            Value::Object(_) => written.try_into(),
            _ => Err(format!("{written} is neither text nor a test")),
        }
    }
}

impl std::fmt::Display for Predicate {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&brief(&self.written))
    }
}

fn equal(actual: &Value, wanted: &Value, within: f64) -> bool {
    match (actual, wanted) {
        (Value::Number(a), Value::Number(b)) => {
            let precision = if a.is_f64() || b.is_f64() { FLOAT_PRECISION } else { 0.0 };
            a.as_f64()
                .zip(b.as_f64())
                .is_some_and(|(a, b)| (a - b).abs() <= within + precision * b.abs())
        }
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| equal(a, b, within))
        }
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len()
                && b.iter().all(|(key, b)| a.get(key).is_some_and(|a| equal(a, b, within)))
        }
        _ => actual == wanted,
    }
}

fn contains(whole: &Value, part: &Value) -> bool {
    match (whole, part) {
        (Value::String(whole), Value::String(part)) => whole.contains(part),
        (Value::Array(items), _) => items.iter().any(|item| has_fields(item, part)),
        (Value::Object(_), Value::Object(_)) => has_fields(whole, part),
        _ => false,
    }
}

fn has_fields(actual: &Value, wanted: &Value) -> bool {
    match (actual, wanted) {
        (Value::Object(a), Value::Object(b)) => {
            b.iter().all(|(key, b)| a.get(key).is_some_and(|a| has_fields(a, b)))
        }
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| has_fields(a, b))
        }
        _ => equal(actual, wanted, 0.0),
    }
}

fn length(value: &Value) -> Option<usize> {
    match value {
        Value::String(text) => Some(text.chars().count()),
        Value::Array(items) => Some(items.len()),
        Value::Object(fields) => Some(fields.len()),
        _ => None,
    }
}

/// JSONPath queries, each with the predicate that its values must meet.
#[derive(Debug, Deserialize)]
#[serde(try_from = "Object")]
pub(crate) struct Expectations(Vec<(String, JsonPath, Predicate)>);

impl TryFrom<Object> for Expectations {
    type Error = String;

    fn try_from(written: Object) -> Result<Self, String> {
        if written.is_empty() {
            return Err("{} expects nothing".into());
        }
        let parse = |(key, predicate): (String, Value)| {
            let query = if key.starts_with('$') { key.clone() } else { format!("$.{key}") };
            let path = JsonPath::parse(&query)
                .map_err(|error| format!("`{key}` is no JSONPath: {error}"))?;
            let predicate =
                Predicate::try_from(predicate).map_err(|why| format!("for `{key}`: {why}"))?;
            Ok((key, path, predicate))
        };
        written.into_iter().map(parse).collect::<Result<_, _>>().map(Self)
    }
}

impl Expectations {
    /// Fails on the first expectation that `subject` does not meet.
    pub fn check(&self, subject: &Value) -> Result<(), Failure> {
        for (key, path, predicate) in &self.0 {
            let values = path.query(subject).all();
            if !predicate.holds_for_all(&values) {
                let actual = match values[..] {
                    [] => format!("no such value in {}", brief(subject)),
                    [value] => brief(value),
                    _ => format!("{} values: {}", values.len(), brief(&values)),
                };
                return Err(Failure::mismatch(
                    format!("`{key}` is not as expected"),
                    predicate,
                    actual,
                ));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn holds(expectations: Value) -> bool {
        let reply = json!({
            "value": 0.30000001192092896, "big": 16777217, "name": "Cube (1)", "size": [1.0, 2.0], "none": null,
            "children": [{"name": "a", "x": 1}, {"name": "b", "x": 5}],
        });
        serde_json::from_value::<Expectations>(expectations).unwrap().check(&reply).is_ok()
    }

    #[test]
    fn true_statements_hold() {
        for statement in [
            json!({"value": 0.3, "$.size": [1, 2], "none": null}),
            json!({"size": {"equals": [1.05, 2], "within": 0.1}, "value": {"above": 0, "below": 1}}),
            json!({"name": {"contains": "(1)", "matches": "^Cu", "length": 8, "not": "Cube"}}),
            json!({"children": {"contains": {"name": "b"}, "length": {"min": 2}}}),
            json!({"children[*].x": {"min": 1, "max": 5, "count": 2}, "children[?@.x > 2].name": "b"}),
            json!({"children[*].x": {"list": [1, 5]}, "$": {"contains": {"children": [{"x": 1}, {"x": 5}]}}}),
            json!({"missing": {"exists": false}, "children[?@.x > 9]": {"count": 0}}),
        ] {
            assert!(holds(statement.clone()), "{statement}");
        }
    }

    #[test]
    fn false_statements_fail() {
        for statement in [
            json!({"value": 0.3001}),
            json!({"big": 16777216}),
            json!({"size": [1]}),
            json!({"children[*].x": {"list": [5, 1]}}),
            json!({"children[*].x": {"max": 4}}),
            json!({"children": {"contains": {"name": "b", "x": 1}}}),
            json!({"name": {"min": 0}}),
            json!({"missing": {"max": 0}}),
            json!({"missing": {"not": 1}}),
            json!({"missing": null}),
        ] {
            assert!(!holds(statement.clone()), "{statement}");
        }
    }
}
