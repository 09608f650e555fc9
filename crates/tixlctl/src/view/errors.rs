//! Errors, and the outcome of a reload, as a compiler prints them.

use std::collections::BTreeSet;
use std::path::Path;

use tiller_client::Session;
use tiller_protocol::{Diagnostic, GetShaderErrors, Reloaded, ShaderDiagnostic};

use super::{Labels, count};

/// Lines longer than this are not quoted.
const LONGEST_QUOTE: usize = 240;

/// Any failure. Those that point into files quote the lines.
pub fn error(error: &anyhow::Error) -> String {
    let refusal = error.downcast_ref().and_then(tiller_client::Error::protocol);
    match refusal.filter(|refusal| !refusal.diagnostics.is_empty()) {
        Some(refusal) => {
            let places: String = refusal.diagnostics.iter().map(diagnostic).collect();
            format!(
                "{places}error: {}: {}",
                refusal.code,
                count(refusal.diagnostics.len(), "error")
            )
        }
        None => format!("error: {error:#}"),
    }
}

/// The errors that stand in the open project's own operators, each once.
pub fn compile_errors(session: &mut Session) -> String {
    let failures = session.call(&GetShaderErrors::default()).unwrap_or_default().failures;
    let errors = failures.into_iter().flat_map(|failure| failure.diagnostics);
    let places: BTreeSet<_> = errors
        .filter(|error| error.is_error)
        .map(|ShaderDiagnostic { file, line, column, text, .. }| (file, line, column, text))
        .collect();
    places
        .into_iter()
        .map(|(file, line, column, message)| {
            diagnostic(&Diagnostic { file, line, column, message })
        })
        .collect()
}

fn diagnostic(Diagnostic { file, line, column, message }: &Diagnostic) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let shown = Path::new(file).strip_prefix(here).unwrap_or(Path::new(file)).display();
    let quote = quote(Path::new(file), *line as usize, *column as usize).unwrap_or_default();
    format!("{shown}:{line}:{column}: error: {message}\n{quote}")
}

fn quote(file: &Path, line: usize, column: usize) -> Option<String> {
    let source =
        crate::input::text(Some(file).filter(|file| file.is_absolute() && file.is_file())?).ok()?;
    let text =
        source.lines().nth(line.checked_sub(1)?).filter(|text| text.len() <= LONGEST_QUOTE)?;
    let indent: String = text
        .chars()
        .take(column.saturating_sub(1))
        .map(|c| if c == '\t' { c } else { ' ' })
        .collect();
    Some(format!("{line:5} | {text}\n      | {indent}^\n"))
}

/// What was compiled, and the values and wires that lost their slot.
pub fn reloaded(session: &mut Session, reloaded: &Reloaded) -> String {
    let labels = Labels::fetch(session, !reloaded.stranded.is_empty());
    let warnings = reloaded.stranded.iter().map(|slot| {
        let parts = [
            slot.has_value.then(|| "its value".to_owned()),
            (slot.wires > 0).then(|| count(slot.wires, "wire")),
        ];
        let kept = parts.into_iter().flatten().collect::<Vec<_>>().join(" and ");
        format!(
            "warning: {} has no slot {} now; {kept} will return if it does\n",
            labels.title(slot.child_id),
            slot.slot
        )
    });
    let warnings =
        warnings.chain(reloaded.warnings.iter().map(|text| format!("warning: {text}\n")));
    let compiled = if reloaded.compiled.is_empty() {
        String::new()
    } else {
        format!("; compiled {}", reloaded.compiled.join(", "))
    };
    format!(
        "{}reloaded in {:.1} ms{compiled}",
        warnings.collect::<String>(),
        reloaded.duration_seconds * 1e3
    )
}
