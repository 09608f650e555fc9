//! Suggestions for misspelt names.

/// How many alternatives a message lists.
const LISTED: usize = 24;

/// The candidate most like `wrong`, if any is close.
pub fn nearest<'a>(wrong: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let wrong: String = wrong.chars().take(100).flat_map(char::to_lowercase).collect();
    let scored = candidates
        .into_iter()
        .map(|name| (strsim::jaro_winkler(&wrong, &name.to_lowercase()), name));
    scored
        .filter(|(score, _)| *score > 0.75)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}

/// The end of an error message: the nearest spelling, or else what exists.
pub fn hint<'a>(wrong: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let candidates: Vec<&str> = candidates.into_iter().collect();
    match nearest(wrong, candidates.iter().copied()) {
        Some(name) => format!("; did you mean '{name}'?"),
        None if (1..=LISTED).contains(&candidates.len()) => {
            format!("; expected one of: {}", candidates.join(", "))
        }
        None => String::new(),
    }
}
