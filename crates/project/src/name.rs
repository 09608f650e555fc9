//! Project names, which become folder names on every system.

use crate::ProjectError;
use crate::error::Result;

const MAX_LENGTH: usize = 200;

/// The last part of a dotted name, which names the folder.
pub(crate) fn short_name(namespace: &str) -> Result<&str> {
    let short = namespace.rsplit('.').next().unwrap_or(namespace);
    let problem = if namespace.len() > MAX_LENGTH {
        format!("it is longer than {MAX_LENGTH} bytes")
    } else if let Some(bad) = namespace.chars().find(|c| *c != '.' && !is_allowed(*c)) {
        format!("{bad:?} is not allowed; use letters, digits, spaces, '_', '-' and '.'")
    } else if namespace
        .split('.')
        .any(|part| part.is_empty() || part.trim() != part || part.starts_with('-'))
    {
        "each part between dots must be filled, start with no '-', and start and end with no space"
            .into()
    } else if is_reserved(short) {
        "Windows reserves that name".into()
    } else {
        return Ok(short);
    };
    Err(ProjectError::BadName { name: namespace.chars().take(MAX_LENGTH).collect(), problem })
}

/// A valid short name that resembles any text.
pub(crate) fn sanitised(text: &str) -> String {
    let name: String =
        text.trim().chars().take(40).map(|c| if is_allowed(c) { c } else { '_' }).collect();
    if short_name(&name).is_ok() { name } else { format!("_{}", name.trim()) }
}

fn is_allowed(c: char) -> bool {
    let is_combining_accent = ('\u{300}'..='\u{36f}').contains(&c);
    c.is_alphanumeric() || is_combining_accent || matches!(c, '_' | '-' | ' ')
}

fn is_reserved(name: &str) -> bool {
    matches!(
        name.to_ascii_uppercase().as_bytes(),
        b"CON"
            | b"PRN"
            | b"AUX"
            | b"NUL"
            | [b'C', b'O', b'M', b'0'..=b'9']
            | [b'L', b'P', b'T', b'0'..=b'9']
    )
}
