//! The names and stable ids of checks.

use std::collections::HashMap;
use std::fmt;
use std::path::Path;
use std::str::FromStr;

use serde_json::Value;

use crate::language::{Action, Cue, Kind, Object, Step, Variables};

/// How many steps [`Cue::checks`] looks at, loops unrolled.
const MAX_LISTED_STEPS: usize = 1_000_000;

/// A hash of the cue's file name, the check's label and how many checks of that label precede it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CheckId(u32);

impl fmt::Display for CheckId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{:08x}", self.0)
    }
}

impl FromStr for CheckId {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let digits = text.trim_prefix('#');
        let id = u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 8);
        id.map(Self).ok_or_else(|| format!("`{text}` is no check id; one looks like #1a2b3c4d"))
    }
}

/// One run of a step that expects something.
#[derive(Clone, Debug)]
pub struct Check {
    pub id: CheckId,
    /// Its `check` label, else its baseline's name, else the step as written.
    pub label: String,
}

impl Check {
    /// Whether one of the `--filter` words names this check.
    pub(crate) fn matches(&self, filters: &[String]) -> bool {
        filters.iter().any(|filter| filter.parse() == Ok(self.id) || mentions(&self.label, filter))
    }
}

pub(crate) fn mentions(text: &str, word: &str) -> bool {
    text.to_lowercase().contains(&word.to_lowercase())
}

/// Names the checks of one cue in the order that they run.
pub(crate) struct Namer {
    file_name: String,
    seen: HashMap<String, usize>,
}

impl Namer {
    pub fn new(cue: &Path) -> Self {
        Self {
            file_name: cue.file_name().unwrap_or_default().to_string_lossy().into(),
            seen: HashMap::new(),
        }
    }

    pub fn name(&mut self, step: &Step, variables: &Variables) -> Option<Check> {
        if !Action::is_check(&step.fields) {
            return None;
        }
        let label = match step.fields.get("check").or(step.fields.get("baseline")) {
            Some(Value::String(label)) => {
                variables.expand_text(label).unwrap_or_else(|_| label.clone())
            }
            _ => step.to_json().to_string(),
        };
        let earlier = self.seen.entry(label.clone()).or_default();
        let id =
            CheckId(crc32fast::hash(format!("{}\n{label}\n{earlier}", self.file_name).as_bytes()));
        *earlier += 1;
        Some(Check { id, label: crate::clipped(label, 160) })
    }
}

impl Cue {
    /// The checks that a run would make, as far as that can be told without an editor.
    pub fn checks(&self) -> Vec<Check> {
        let mut lister = Lister {
            namer: Namer::new(&self.path),
            variables: Variables::default(),
            visited: 0,
            found: Vec::new(),
        };
        lister.visit(&self.steps);
        lister.found
    }
}

struct Lister {
    namer: Namer,
    variables: Variables,
    visited: usize,
    found: Vec<Check>,
}

impl Lister {
    fn visit(&mut self, steps: &[Step]) {
        for step in steps {
            self.visited += 1;
            if self.visited > MAX_LISTED_STEPS {
                return;
            }
            self.found.extend(self.namer.name(step, &self.variables));
            match (&step.kind, self.action(&step.fields)) {
                (Kind::Loop(body), Some(Action::Loop { items, name })) => {
                    for item in items {
                        self.variables.bind(name.as_deref(), item);
                        self.visit(body);
                    }
                }
                (Kind::Loop(body) | Kind::Include(body), _) => self.visit(body),
                (_, Some(Action::Let(values))) => self.variables.extend(values),
                _ => {}
            }
        }
    }

    fn action(&self, fields: &Object) -> Option<Action> {
        self.variables.expand(fields).and_then(Action::parse).ok()
    }
}
