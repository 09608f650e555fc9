//! Results as short text, for people and for models. The command line and the MCP server print the same.

mod capture;
mod errors;
mod graph;
mod labels;
mod logs;
mod outline;
mod reference;

pub use capture::{diagnosis, findings, pixels, profile, screenshot};
pub use errors::{compile_errors, error, reloaded};
pub use graph::graph;
pub use labels::{Labels, short_id};
pub use logs::{log_lines, log_notes};
pub use outline::{outline, rounded, value};
pub use reference::{catalogue, methods, projects, signature, summary, symbol, symbols};

/// A slot's value is cut after this many characters, which is enough for a simple gradient.
const LONGEST_VALUE: usize = 240;

/// `1 wire`, `2 wires`.
pub fn count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The start of a text, with a note of how much was left out.
pub fn shorten(text: &str, most_characters: usize) -> String {
    match text.char_indices().nth(most_characters) {
        Some((end, _)) => format!("{}…(+{} characters)", &text[..end], text[end..].chars().count()),
        None => text.to_owned(),
    }
}

/// Rows as columns that line up.
fn table<const N: usize>(rows: impl IntoIterator<Item = [String; N]>) -> String {
    let rows: Vec<_> = rows.into_iter().collect();
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0)
    });
    let line = |row: &[String; N]| {
        let cells: String =
            row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}  ")).collect();
        format!("{}\n", cells.trim_end())
    };
    rows.iter().map(line).collect()
}
