//! What a step does, once its variables are expanded.

use std::path::PathBuf;

use serde::Deserialize;
use serde_json::Value;

use super::fields::{Fields, unknown};
use super::{Expectations, Object, Predicate, Source};
use crate::picture::{Facts, Motion, Tolerance};

const MAX_REPEATS: usize = 100_000;

/// The keys that say what kind of step an object is.
const VERBS: [&str; 15] = [
    "method", "show", "add", "let", "repeat", "each", "include", "defaults", "write", "snapshot",
    "logs", "metrics", "picture", "baseline", "motion",
];

#[derive(Debug)]
pub(crate) enum Action {
    Request(Request),
    Show(Source),
    Add(Source),
    Let(Object),
    Loop { items: Vec<Value>, name: Option<String> },
    Defaults(Defaults),
    Write { path: PathBuf, content: Write },
    Snapshot { name: String, capture: Capture },
    Logs { logs: Logs, since: Option<String> },
    Metrics { expect: Expectations, since: Option<String> },
    Picture { facts: Facts, capture: Capture, tolerance: Option<Tolerance> },
    Baseline { name: String, capture: Capture, tolerance: Option<Tolerance> },
    Motion { motion: Motion, capture: Capture, tolerance: Option<Tolerance> },
}

#[derive(Debug)]
pub(crate) struct Request {
    /// The method and its parameters, as on the wire.
    pub body: Object,
    pub name: Option<String>,
    pub error: Option<String>,
    pub expect: Option<Expectations>,
    pub until: Option<Expectations>,
}

/// Which picture to take.
#[derive(Clone, Debug, Default)]
pub(crate) struct Capture {
    pub of: Option<String>,
    pub size: Option<[u32; 2]>,
    pub time: Option<f64>,
    pub fit: Option<bool>,
}

impl Capture {
    /// Fills what this leaves open from `other`.
    pub fn or(self, other: &Self) -> Self {
        Self {
            of: self.of.or_else(|| other.of.clone()),
            size: self.size.or(other.size),
            time: self.time.or(other.time),
            fit: self.fit.or(other.fit),
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Defaults {
    pub size: Option<[u32; 2]>,
    pub tolerance: Option<Tolerance>,
    pub baselines: Option<PathBuf>,
    pub timeout: Option<f64>,
}

#[derive(Debug)]
pub(crate) enum Write {
    Text(String),
    CopyOf(PathBuf),
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "Object")]
pub(crate) struct Logs {
    pub errors: Option<usize>,
    pub warnings: Option<usize>,
    pub forbid: Vec<Predicate>,
    pub require: Vec<Predicate>,
}

impl TryFrom<Object> for Logs {
    type Error = String;

    fn try_from(written: Object) -> Result<Self, String> {
        if written.is_empty() {
            return Err("{} expects nothing".into());
        }
        let mut fields = Fields::new(written);
        let mut patterns = |key| match fields.optional(key)? {
            Some(Value::Array(patterns)) => patterns.into_iter().map(Predicate::for_text).collect(),
            pattern => pattern.into_iter().map(Predicate::for_text).collect::<Result<Vec<_>, _>>(),
        };
        let (forbid, require) = (patterns("forbid")?, patterns("require")?);
        let logs = Self {
            errors: fields.optional("errors")?,
            warnings: fields.optional("warnings")?,
            forbid,
            require,
        };
        fields.finish().map(|()| logs)
    }
}

impl Action {
    pub fn verb(fields: &Object) -> Result<&'static str, String> {
        VERBS.into_iter().find(|verb| fields.contains_key(*verb)).ok_or_else(|| {
            match fields.keys().find(|key| !["id", "check"].contains(&key.as_str())) {
                Some(key) => unknown("step", key, &VERBS),
                None => format!("a step needs one of: {}", VERBS.join(", ")),
            }
        })
    }

    /// Whether a step states an expectation, and so has an id and a verdict of its own.
    pub fn is_check(fields: &Object) -> bool {
        match Self::verb(fields) {
            Ok("method") => {
                ["check", "error", "expect", "until"].iter().any(|key| fields.contains_key(*key))
            }
            verb => matches!(verb, Ok("logs" | "metrics" | "picture" | "baseline" | "motion")),
        }
    }

    pub fn parse(fields: Object) -> Result<Self, String> {
        let (verb, is_check) = (Self::verb(&fields)?, Self::is_check(&fields));
        let mut taken = Fields::new(fields);
        let fields = &mut taken;
        if is_check {
            fields.optional::<String>("check")?;
        }
        let action = match verb {
            "method" => Self::Request(request(fields)?),
            "show" => Self::Show(root(fields.required(verb)?)?),
            "add" => Self::Add(root(fields.required(verb)?)?),
            "let" => Self::Let(fields.required(verb)?),
            "repeat" => match fields.required(verb)? {
                count @ 0..=MAX_REPEATS => Self::Loop {
                    items: (0..count).map(Value::from).collect(),
                    name: fields.optional("as")?,
                },
                _ => return Err(format!("`repeat` is limited to {MAX_REPEATS}")),
            },
            "each" => {
                Self::Loop { items: fields.required(verb)?, name: Some(fields.required("as")?) }
            }
            "defaults" => Self::Defaults(fields.required(verb)?),
            "write" => Self::Write { path: fields.required(verb)?, content: content(fields)? },
            "snapshot" => {
                Self::Snapshot { name: fields.required(verb)?, capture: capture(fields)? }
            }
            "logs" => Self::Logs { logs: fields.required(verb)?, since: fields.optional("since")? },
            "metrics" => {
                Self::Metrics { expect: fields.required(verb)?, since: fields.optional("since")? }
            }
            _ => Self::picture_check(verb, fields)?,
        };
        taken.finish().map(|()| action)
    }

    fn picture_check(verb: &'static str, fields: &mut Fields) -> Result<Self, String> {
        let (capture, tolerance) = (capture(fields)?, fields.optional("tolerance")?);
        Ok(match verb {
            "picture" => Self::Picture {
                facts: fields.required::<Facts>(verb)?.validated()?,
                capture,
                tolerance,
            },
            "baseline" => Self::Baseline { name: fields.required(verb)?, capture, tolerance },
            _ if capture.time.is_some() => {
                return Err("`motion` takes `from` and `to`, not `time`".into());
            }
            _ => Self::Motion {
                motion: fields.required::<Motion>(verb)?.validated()?,
                capture,
                tolerance,
            },
        })
    }
}

fn request(fields: &mut Fields) -> Result<Request, String> {
    let (name, error) = (fields.optional("as")?, fields.optional("error")?);
    let (expect, until) = (fields.optional("expect")?, fields.optional("until")?);
    let method: String = fields.required("method")?;
    let body = std::iter::once(("method".into(), method.into())).chain(fields.rest()).collect();
    Ok(Request { body, name, error, expect, until })
}

fn root(source: Source) -> Result<Source, String> {
    match source.output {
        Some(_) => {
            Err("`output` chooses where a wire starts, and the outermost operator has no wire"
                .into())
        }
        None => Ok(source),
    }
}

fn content(fields: &mut Fields) -> Result<Write, String> {
    match (fields.optional("text")?, fields.optional("from")?) {
        (Some(text), None) => Ok(Write::Text(text)),
        (None, Some(path)) => Ok(Write::CopyOf(path)),
        _ => Err("`write` takes either `text` or `from`".into()),
    }
}

fn capture(fields: &mut Fields) -> Result<Capture, String> {
    Ok(Capture {
        of: fields.optional("of")?,
        size: fields.optional("size")?,
        time: fields.optional("time")?,
        fit: fields.optional("fit")?,
    })
}
