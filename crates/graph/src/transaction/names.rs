//! Checking names, and numbering those that are taken.

use rustc_hash::FxHashMap;

use super::Outcome;
use crate::spelling::{fold, same};
use crate::{ChildId, GraphError};

/// The longest name of a child, symbol or slot, in characters.
pub const MAX_NAME_LENGTH: usize = 200;

pub(super) fn check_name(name: &str) -> Outcome {
    let problem = match name {
        _ if name.trim().is_empty() => "must not be blank".into(),
        _ if name.chars().count() > MAX_NAME_LENGTH => {
            format!("must have at most {MAX_NAME_LENGTH} characters")
        }
        _ if ChildId::parse(name).is_some() => {
            "must not be a GUID, which would be read as an id".into()
        }
        _ => return Ok(()),
    };
    Err(GraphError::Invalid(format!("name {problem}")))
}

pub(super) fn check_unused<'a>(
    name: &str,
    what: &str,
    mut taken: impl Iterator<Item = &'a str>,
) -> Outcome {
    check_name(name)?;
    match taken.find(|taken| same(taken, name)) {
        Some(taken) => Err(GraphError::Invalid(format!(
            "there is already {what} named '{taken}'; choose another name"
        ))),
        None => Ok(()),
    }
}

/// `wanted`, or the first of `wanted2`, `wanted3`... that is not taken.
pub fn unused_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    Numbering::default().next(wanted, is_taken)
}

/// Gives out names that differ in more than case, without counting from the start for each.
#[derive(Default)]
pub(super) struct Numbering {
    /// Each name that was wanted or given, folded, with the last number tried on it.
    last: FxHashMap<String, usize>,
}

impl Numbering {
    /// As [`unused_name`], but never a name that it gave before.
    pub fn next(&mut self, wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
        let (key, mut name) = (fold(wanted), wanted.to_owned());
        let mut number = self.last.get(&key).copied().unwrap_or(1);
        while self.last.contains_key(&fold(&name)) || is_taken(&name) {
            number += 1;
            name = format!("{wanted}{number}");
        }
        self.last.extend([(fold(&name), 1), (key, number)]);
        name
    }
}
