//! Bringing back the edits in journals that their editors left behind.

use std::mem::take;
use std::path::Path;

use tiller_graph::Catalog;

use crate::ProjectError;
use crate::error::{Result, cannot};
use crate::files::{Locked, StateFolder};
use crate::format::{self, Contents, VERSION};
use crate::journal::{Journal, Record, journals, records};

/// Unsaved work.
pub(crate) struct Recovered {
    pub journal: Journal,
    /// The project file's text when the work began.
    pub base: String,
    pub contents: Contents,
    pub steps: usize,
}

/// The work in the newest journal left behind. That of any older one is written out as a conflict copy.
///
/// Edits are only ever replayed on the version that they were made on, so none applies twice, whatever has happened
/// to the project file. `on_disk` gives what that file holds now, as this editor would write it.
pub(crate) fn recover(
    state: &StateFolder,
    on_disk: impl FnOnce() -> String,
    catalog: &dyn Catalog,
    warnings: &mut Vec<String>,
) -> Option<Recovered> {
    if journals(state).is_empty() {
        return None;
    }
    let locked = state
        .lock()
        .map_err(|error| warnings.push(format!("unsaved edits were not recovered: {error}")))
        .ok()?;
    let saved = on_disk();
    let mut newest = None;
    for path in journals(state) {
        let outcome = replay(&path, &locked, catalog, warnings).and_then(|work| {
            let Some(work) = work else { return Ok(()) };
            let text = work.contents.text(catalog);
            if work.steps > 0 && text != saved && text != work.base {
                if newest.is_none() {
                    newest = Some(work);
                    return Ok(());
                }
                let copy = locked.keep_conflict(&text, &work.base, catalog)?;
                warnings.push(format!(
                    "a second editor also left unsaved edits; its version is in {}",
                    copy.display()
                ));
            }
            work.journal.delete()
        });
        warnings.extend(outcome.err().map(|error| format!("a journal was left as it is: {error}")));
    }
    newest
}

fn replay(
    path: &Path,
    locked: &Locked,
    catalog: &dyn Catalog,
    warnings: &mut Vec<String>,
) -> Result<Option<Recovered>> {
    let Some((mut journal, bytes)) = Journal::adopt(path).map_err(cannot("open", path))? else {
        return Ok(None);
    };
    let mut records = records(&bytes);
    let (base, without_loops, mut length) = match records.next() {
        Some((Record::Base { format_version: version, .. }, _)) if version > VERSION => {
            return Err(ProjectError::NewerFormat { path: path.into(), version });
        }
        Some((Record::Base { text, without_loops, .. }, end)) => {
            (text.into_owned(), without_loops, end)
        }
        _ => {
            return keep_if_damaged(path, &bytes, 0, locked, warnings)
                .and_then(|()| journal.delete())
                .map(|()| None);
        }
    };
    let mut contents = format::read(path, &base, catalog)?;
    if without_loops {
        take(&mut contents.left_out);
    }
    let mut steps = 0;
    for (record, end) in records {
        match record {
            Record::Base { .. } => break,
            Record::Snapshot { steps: count, text } => {
                (contents, steps) = (format::read(path, &text, catalog)?, count)
            }
            Record::Step(edits) => {
                match contents.left_out.apply_all(&mut contents.document, edits.into_owned()) {
                    Ok(()) => steps += 1,
                    Err(_) => break,
                }
            }
        }
        contents.document.take_touched();
        length = end;
    }
    keep_if_damaged(path, &bytes, length, locked, warnings)?;
    if length < bytes.len() {
        journal.truncate(length as u64)?;
    }
    if !contents.left_out.is_empty() {
        let lacking = take(&mut contents.left_out).settle(&mut contents.document, catalog);
        warnings.extend(lacking.iter().map(|wire| format!("in the unsaved edits, {wire}")));
        contents.document.take_touched();
        // The edits that follow will not count those wires.
        let mut snapshot = Vec::new();
        Record::Snapshot { steps, text: contents.text(catalog).into() }.append_to(&mut snapshot);
        journal.append(&snapshot)?;
    }
    Ok(Some(Recovered { journal, base, contents, steps }))
}

/// A crash leaves at most part of a line. Whole lines that cannot be used are damage, and may be worth a look.
fn keep_if_damaged(
    path: &Path,
    bytes: &[u8],
    used: usize,
    locked: &Locked,
    warnings: &mut Vec<String>,
) -> Result<()> {
    if bytes[used..].contains(&b'\n') {
        let copy = path.with_extension("damaged");
        locked.replace(&copy, &String::from_utf8_lossy(bytes))?;
        warnings.push(format!(
            "a journal is damaged after byte {used}; the rest is kept in {}",
            copy.display()
        ));
    }
    Ok(())
}
