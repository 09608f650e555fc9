//! The source files in a project's `operators` folder.

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use tiller_render::shader::{Diagnostic, SourceFile, imports};

const MAX_FILE_BYTES: u64 = 1 << 20;
const MAX_DEPTH: usize = 4;
/// Extensions that somebody may take for an operator's, each with the one that is.
const MISTAKEN: [(&str, &str); 3] = [("lua", "luau"), ("glsl", "wgsl"), ("hlsl", "wgsl")];

#[derive(PartialEq)]
pub struct File {
    pub path: String,
    /// Its path within the folder, written with `/` and with the extension in lower case.
    pub key: String,
    pub text: String,
    /// Why the text is not all there.
    pub problem: Option<Diagnostic>,
}

impl File {
    fn read(path: &Path, key: String) -> Self {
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
        Self { path: name, key, text, problem }
    }

    pub fn source(&self) -> SourceFile<'_> {
        SourceFile { name: &self.path, text: &self.text }
    }

    pub fn is_script(&self) -> bool {
        self.key.ends_with(".luau")
    }
}

/// By their [`key`](File::key).
pub type Files = BTreeMap<String, Arc<File>>;

/// The sources, and a warning for each file that looks like one but is not read.
pub fn read_folder(folder: &Path) -> (Files, Vec<String>) {
    // Editors keep their backups and locks in hidden files.
    let is_visible =
        |entry: &walkdir::DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    let entries = walkdir::WalkDir::new(folder)
        .min_depth(1)
        .max_depth(MAX_DEPTH)
        // Backwards, so that `A.wgsl` comes before `A.WGSL`.
        .sort_by(|a, b| b.file_name().cmp(a.file_name()))
        .into_iter()
        .filter_entry(is_visible);
    let (mut files, mut warnings) = (Files::new(), Vec::new());
    for path in entries.flatten().map(walkdir::DirEntry::into_path).filter(|path| path.is_file()) {
        let within = path.strip_prefix(folder).unwrap_or(&path).to_string_lossy();
        let within = within.replace(std::path::MAIN_SEPARATOR, "/");
        let Some((stem, extension)) = within.rsplit_once('.') else { continue };
        let extension = extension.to_ascii_lowercase();
        let mut ignore = |why| warnings.push(format!("{} is not read: {why}", path.display()));
        if matches!(&*extension, "wgsl" | "luau") {
            let key = format!("{stem}.{extension}");
            match files.get(&key) {
                Some(namesake) => ignore(format!("{} has the same name", namesake.path)),
                None => drop(files.insert(key.clone(), Arc::new(File::read(&path, key)))),
            }
        } else if let Some((_, meant)) = MISTAKEN.iter().find(|(it, _)| *it == extension)
            && !stem.contains('/')
        {
            ignore(format!(
                "operators are written in WGSL or Luau, so this one needs to be {stem}.{meant}"
            ));
        }
    }
    (files, warnings)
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
