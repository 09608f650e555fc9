//! The recovery journal: one file per editor, holding the version it started from and the edits since.
//!
//! Each line is a CRC-32 in hex, a space and a JSON record. The editor that writes a journal keeps it locked, so one
//! that can be locked has been left behind.

use std::borrow::Cow;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tiller_graph::{Edit, SymbolId};

use crate::error::{Result, cannot};
use crate::files::{StateFolder, entries, has_extension};

const EXTENSION: &str = "journal";

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(crate) enum Record<'a> {
    /// The first record: the project file's text when editing began.
    Base {
        format_version: u64,
        text: Cow<'a, str>,
        /// Whether the editor lacked the wires that close loops in that text, so that its edits do not count them.
        #[serde(default)]
        without_loops: bool,
    },
    /// The document after this many steps, in place of their edits.
    Snapshot { steps: usize, text: Cow<'a, str> },
    /// One transaction, undo or redo.
    Step(Cow<'a, [Edit]>),
}

impl Record<'_> {
    pub fn append_to(&self, buffer: &mut Vec<u8>) {
        let start = buffer.len();
        buffer.extend(b"00000000 ");
        // Records have only string keys, and memory takes every write.
        let _ = serde_json::to_writer(&mut *buffer, self);
        let checksum = crc32fast::hash(&buffer[start + 9..]);
        let _ = write!(&mut buffer[start..start + 8], "{checksum:08x}");
        buffer.push(b'\n');
    }
}

/// The records up to the first cut or damaged line, each with the offset at which it ends.
pub(crate) fn records(bytes: &[u8]) -> impl Iterator<Item = (Record<'static>, usize)> {
    let mut end = 0;
    bytes.split_inclusive(|byte| *byte == b'\n').map_while(move |line| {
        let (checksum, json) = str::from_utf8(line).ok()?.strip_suffix('\n')?.split_once(' ')?;
        (u32::from_str_radix(checksum, 16).ok()? == crc32fast::hash(json.as_bytes()))
            .then_some(())?;
        end += line.len();
        Some((serde_json::from_str(json).ok()?, end))
    })
}

/// The journals in a folder, in use or not, newest first.
pub(crate) fn journals(state: &StateFolder) -> Vec<PathBuf> {
    let mut paths = entries(&state.0);
    paths.retain(|path| {
        has_extension(path, EXTENSION) && path.is_file() && !path.is_symlink() && !state.is_link()
    });
    paths.sort_by_cached_key(|path| {
        std::cmp::Reverse(fs::metadata(path).and_then(|it| it.modified()).ok())
    });
    paths
}

/// How many steps the journals in a folder hold.
pub(crate) fn count_steps(state: &StateFolder) -> usize {
    let steps = |(record, _)| match record {
        Record::Base { .. } => 0,
        Record::Snapshot { steps, .. } => steps,
        Record::Step(_) => 1,
    };
    journals(state)
        .iter()
        .flat_map(fs::read)
        .map(|bytes| records(&bytes).map(steps).sum::<usize>())
        .sum()
}

/// A journal that this editor holds.
pub(crate) struct Journal {
    path: PathBuf,
    file: File,
    length: u64,
}

impl Journal {
    /// Starts a journal with these records.
    pub fn create(state: &StateFolder, records: &[u8]) -> Result<Self> {
        // Nobody may take the file for one left behind before it is locked and has its start.
        let _alone = state.lock()?;
        let path = state.0.join(format!("{}.{EXTENSION}", SymbolId::random()));
        let file = File::create_new(&path).and_then(|file| file.lock().map(|()| file));
        let mut journal =
            Self { file: file.map_err(cannot("create the journal", &path))?, path, length: 0 };
        journal.append(records).inspect_err(|_| drop(fs::remove_file(&journal.path)))?;
        Ok(journal)
    }

    /// Takes over a journal and reads it. `None` if its editor still runs.
    pub fn adopt(path: &Path) -> io::Result<Option<(Self, Vec<u8>)>> {
        let mut file = OpenOptions::new().read(true).write(true).open(path)?;
        // Its editor may have deleted it between the opening and the locking.
        if file.try_lock().is_err() || !path.exists() {
            return Ok(None);
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        Ok(Some((Self { path: path.into(), file, length: bytes.len() as u64 }, bytes)))
    }

    pub fn length(&self) -> u64 {
        self.length
    }

    /// Hands the records to the system, where they outlive this process. A failed write leaves no part of them.
    pub fn append(&mut self, records: &[u8]) -> Result<()> {
        if let Err(error) = self.file.write_all(records) {
            let _ = self.truncate(self.length);
            return Err(cannot("write the journal", &self.path)(error));
        }
        self.length += records.len() as u64;
        Ok(())
    }

    pub fn truncate(&mut self, length: u64) -> Result<()> {
        self.length = length;
        let cut = self.file.set_len(length).and_then(|()| self.file.seek(SeekFrom::Start(length)));
        cut.map(drop).map_err(cannot("write the journal", &self.path))
    }

    pub fn delete(self) -> Result<()> {
        match fs::remove_file(&self.path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                Err(cannot("remove", &self.path)(error))
            }
            _ => Ok(()),
        }
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        let _ = self.file.unlock();
    }
}
