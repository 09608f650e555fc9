//! The source files in a project's `operators` folder.

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use tiller_render::shader::{Diagnostic, SourceFile, imports};

const MAX_FILE_BYTES: u64 = 1 << 20;
const MAX_DEPTH: usize = 4;

#[derive(PartialEq)]
pub struct File {
    pub path: String,
    pub text: String,
    /// Why the text is not all there.
    pub problem: Option<Diagnostic>,
}

impl File {
    fn read(path: &Path) -> Self {
        let name = path.display().to_string();
        let mut bytes = Vec::new();
        let read = fs::File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let problem = match read {
            Err(error) => Some((0, format!("cannot read the file: {error}"))),
            Ok(length) if length as u64 > MAX_FILE_BYTES => {
                Some((0, format!("the file is over {} MiB", MAX_FILE_BYTES >> 20)))
            }
            Ok(_) if is_malformed => text
                .find('\u{fffd}')
                .map(|at| (at, "this is not UTF-8; save the file as UTF-8".to_owned())),
            Ok(_) => None,
        };
        let problem =
            problem.map(|(offset, message)| Diagnostic::at(&name, &text, offset, message));
        Self { path: name, text, problem }
    }

    pub fn source(&self) -> SourceFile<'_> {
        SourceFile { name: &self.path, text: &self.text }
    }

    pub fn is_script(&self) -> bool {
        self.path.ends_with(".luau")
    }
}

/// By their path within the folder, written with `/`.
pub type Files = BTreeMap<String, Arc<File>>;

pub fn read_folder(folder: &Path) -> Files {
    // Editors keep their backups and locks in hidden files.
    let is_visible =
        |entry: &walkdir::DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    let entries = walkdir::WalkDir::new(folder)
        .min_depth(1)
        .max_depth(MAX_DEPTH)
        .into_iter()
        .filter_entry(is_visible);
    let sources = entries.flatten().map(walkdir::DirEntry::into_path).filter(|path| {
        path.extension().is_some_and(|extension| extension == "wgsl" || extension == "luau")
            && path.is_file()
    });
    let key = |path: &Path| {
        path.strip_prefix(folder)
            .unwrap_or(path)
            .to_string_lossy()
            .replace(std::path::MAIN_SEPARATOR, "/")
    };
    sources.map(|path| (key(&path), Arc::new(File::read(&path)))).collect()
}

pub fn import<'a>(files: &'a Files, name: &str) -> Option<&'a Arc<File>> {
    files.get(&format!("{name}.wgsl"))
}

/// `file`, then the files that it imports, directly or not.
pub fn with_imports(file: &Arc<File>, files: &Files) -> Vec<Arc<File>> {
    let (mut found, mut next) = (vec![Arc::clone(file)], 0);
    while let Some(current) = found.get(next).filter(|file| !file.is_script()) {
        for imported in imports(&current.text).iter().filter_map(|name| import(files, name)) {
            if !found.iter().any(|known| Arc::ptr_eq(known, imported)) {
                found.push(Arc::clone(imported));
            }
        }
        next += 1;
    }
    found
}
