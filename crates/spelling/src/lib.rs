//! How names are spelt: which are the same, suggestions for misspelt ones, and the forms of a GUID.

use unicode_normalization::UnicodeNormalization;
use uuid::Uuid;

/// How alike two names must be, from 0 to 1, for one to be suggested for the other.
const ALIKE: f64 = 0.72;
/// Comparing is quadratic, and no name is this long.
const LONGEST_NAME: usize = 128;
/// How many alternatives a message lists.
const LISTED: usize = 24;

/// A name without what matching ignores: its case, and whether accents are characters of their own.
pub fn fold(name: &str) -> String {
    if name.is_ascii() { name.to_ascii_lowercase() } else { name.to_lowercase().nfc().collect() }
}

/// Whether two names [`fold`] to the same.
pub fn same(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() { a.eq_ignore_ascii_case(b) } else { fold(a) == fold(b) }
}

/// The candidate that is spelt most like `name`, ignoring case, if any is close.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if name.len() > LONGEST_NAME {
        return None;
    }
    let name = fold(name);
    let scored = candidates.into_iter().filter(|c| c.len() <= LONGEST_NAME).map(|candidate| {
        let lower = fold(candidate);
        let contained = name.len() >= 3 && lower.contains(&name);
        (strsim::jaro_winkler(&name, &lower).max(if contained { ALIKE } else { 0.0 }), candidate)
    });
    scored
        .filter(|(score, _)| *score >= ALIKE)
        .min_by(|a, b| b.0.total_cmp(&a.0))
        .map(|(_, candidate)| candidate)
}

/// ` Did you mean 'X'?`, with its leading space, or nothing when no candidate is close.
pub fn did_you_mean<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    nearest(name, candidates).map_or_default(|near| format!(" Did you mean '{near}'?"))
}

/// The last clause of an error message: the nearest spelling, or else what exists.
pub fn hint<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let candidates: Vec<&str> = candidates.into_iter().collect();
    match nearest(name, candidates.iter().copied()) {
        Some(near) => format!("; did you mean '{near}'?"),
        None if (1..=LISTED).contains(&candidates.len()) => {
            format!("; expected one of: {}", candidates.join(", "))
        }
        None => String::new(),
    }
}

/// Reads a GUID in any case and any of .NET's spellings: bare, hyphenated, in braces or parentheses, or as a list of
/// hexadecimal literals.
pub fn parse_guid(text: &str) -> Option<Uuid> {
    let text = text.trim();
    if text.starts_with("{0x") || text.starts_with("{0X") {
        let digits = text.to_ascii_lowercase().replace("0x", "").replace(['{', '}', ',', ' '], "");
        return Uuid::try_parse(&digits).ok();
    }
    Uuid::try_parse(text.strip_circumfix('(', ')').unwrap_or(text)).ok()
}
