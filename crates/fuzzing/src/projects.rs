//! What projects hold.

use std::io::Write;
use std::path::Path;

use tiller_project::{Access, PROJECT_FILE, Project, Projects, format};

use crate::{LIBRARY, folder_with};

/// Opens the project `A`.
fn open<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Option<Project> {
    let folder = folder_with(files);
    let path = folder.path().join("A");
    Projects::new(folder.path()).open(path.to_str()?, &*LIBRARY, Access::Journalled).ok()
}

/// Whatever opens can be saved, and then opens again.
fn save_and_reopen(project: &Project) {
    let saved = format::write(&project.document, &*LIBRARY, false);
    let again = format::read(Path::new(PROJECT_FILE), &saved, &*LIBRARY).unwrap();
    assert_eq!(again.document.symbols().count(), project.document.symbols().count());
}

/// A project file.
pub fn project(bytes: &[u8]) -> bool {
    open([("A/project.json", bytes)]).inspect(save_and_reopen).is_some()
}

/// A journal's records, one to a line. They get the right checksums, or no change would pass them.
/// Recovery trusts such a record to be an edit that was checked, so the graph may be one that no editor would make.
pub fn journal(bytes: &[u8]) -> bool {
    let mut journal = Vec::new();
    for record in bytes.split(|byte| *byte == b'\n').filter(|record| !record.is_empty()) {
        write!(journal, "{:08x} ", crc32fast::hash(record)).unwrap();
        journal.extend(record.iter().chain(b"\n"));
    }
    let empty = br#"{"formatVersion": 1, "symbols": [{"name": "A"}]}"#;
    let files = [("A/project.json", &empty[..]), ("A/.tiller/a.journal", &journal)];
    open(files).is_some_and(|project| project.recovered_edits() > 0)
}

/// A TiXL project: a graph, its layout, its class and the manifest, with `~` between them.
pub fn tixl(bytes: &[u8]) -> bool {
    let names = ["A/Home.t3", "A/Home.t3ui", "A/Home.cs", "A/A.csproj"];
    open(names.into_iter().zip(bytes.split(|byte| *byte == b'~')))
        .inspect(save_and_reopen)
        .is_some()
}
