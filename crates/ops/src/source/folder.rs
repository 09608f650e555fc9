//! A project's `operators` folder, compiled.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;
use std::{fs, io, thread};

use tiller_eval::{Definition, Ids};
use tiller_graph::SymbolId;
use tiller_render::Gpu;
use tiller_render::shader::{Diagnostic, Shader, SourceFile, imports};

use super::Identity;
use super::luau::LuauOperator;
use super::wgsl::declare;

const MAX_FILE_BYTES: u64 = 1 << 20;
const MAX_DEPTH: usize = 4;
/// The compilers recurse on nested code.
const COMPILER_STACK_BYTES: usize = 256 << 20;

/// A project's own operators, as last read. Clones are cheap.
#[derive(Clone, Default)]
pub struct UserOperators {
    operators: BTreeMap<String, Arc<Compiled>>,
}

struct Compiled {
    /// The operator's file and those that it imports.
    files: Vec<Arc<File>>,
    /// The last version that compiled.
    definition: Option<Arc<dyn Definition>>,
    errors: Vec<Diagnostic>,
}

/// How one reading of the folder differs from an earlier one.
#[derive(Default)]
pub struct Changes {
    /// New operators, and new versions.
    pub compiled: Vec<Arc<dyn Definition>>,
    /// The names and ids of operators whose file is gone.
    pub removed: Vec<(String, SymbolId)>,
}

impl UserOperators {
    /// Reads `folder` as it is now, and compiles the operators whose text differs from that in `self`.
    /// With a `gpu`, it makes their pipelines too. This blocks, and changes nothing.
    pub fn reread(&self, folder: &Path, package: &str, gpu: Option<&Gpu>) -> Self {
        let files = read_folder(folder);
        let imported: Vec<_> =
            files.values().flat_map(|file| with_imports(file, &files).split_off(1)).collect();
        let mut sources: BTreeMap<&str, Vec<Arc<File>>> = BTreeMap::new();
        for (path, file) in files.iter().filter(|(path, _)| !path.contains('/')) {
            let name = path.rsplit_once('.').map_or(path.as_str(), |(name, _)| name);
            let is_helper = imported.contains(file)
                && !file.text.contains("@fragment")
                && !file.text.contains("@compute");
            if !is_helper {
                sources.entry(name).or_default().extend(with_imports(file, &files));
            }
        }
        let operators = sources.into_iter().map(|(name, own_files)| {
            let earlier = self.operators.get(name);
            if let Some(same) = earlier.filter(|earlier| earlier.files == own_files) {
                return (name.to_owned(), Arc::clone(same));
            }
            let identity = Identity { ids: Ids::user(name), name, package, category: "project" };
            let (definition, errors) = match compile_apart(identity, &own_files, &files, gpu) {
                Ok(definition) => (Some(definition), Vec::new()),
                Err(errors) => (earlier.and_then(|earlier| earlier.definition.clone()), errors),
            };
            (name.to_owned(), Arc::new(Compiled { files: own_files, definition, errors }))
        });
        Self { operators: operators.collect() }
    }

    /// What a library that holds the operators of `earlier` needs, to hold these.
    pub fn changes_since(&self, earlier: &Self) -> Changes {
        let definition =
            |set: &Self, name: &str| set.operators.get(name).and_then(|it| it.definition.clone());
        let compiled = self.operators.keys().filter_map(|name| {
            definition(self, name)
                .filter(|new| definition(earlier, name).is_none_or(|old| !Arc::ptr_eq(&old, new)))
        });
        let removed = earlier.operators.keys().filter(|name| definition(self, name).is_none());
        let removed = removed
            .filter_map(|name| Some((name.clone(), definition(earlier, name)?.signature().id)));
        Changes { compiled: compiled.collect(), removed: removed.collect() }
    }

    /// The errors in the files as they were read, each with the name of its operator.
    pub fn errors(&self) -> impl Iterator<Item = (&str, &Diagnostic)> {
        self.operators
            .iter()
            .flat_map(|(name, it)| it.errors.iter().map(move |error| (name.as_str(), error)))
    }
}

#[derive(PartialEq)]
struct File {
    path: String,
    text: String,
    /// Why the text is not all there.
    problem: Option<Diagnostic>,
}

impl File {
    fn read(path: &Path) -> Self {
        let name = path.display().to_string();
        let mut bytes = Vec::new();
        let read = fs::File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        let problem = match read.map_err(|error: io::Error| error.to_string()) {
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
        Self { path: name, text: text.into_owned(), problem }
    }

    fn source(&self) -> SourceFile<'_> {
        SourceFile { name: &self.path, text: &self.text }
    }

    fn is_script(&self) -> bool {
        self.path.ends_with(".luau")
    }
}

/// By their path within the folder, written with `/`.
type Files = BTreeMap<String, Arc<File>>;

fn read_folder(folder: &Path) -> Files {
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

fn import<'a>(files: &'a Files, name: &str) -> Option<&'a Arc<File>> {
    files.get(&format!("{name}.wgsl"))
}

/// `file`, then the files that it imports, directly or not.
fn with_imports(file: &Arc<File>, files: &Files) -> Vec<Arc<File>> {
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

type Outcome = Result<Arc<dyn Definition>, Vec<Diagnostic>>;

/// Compiles on a thread of its own, which has a deep stack and contains a compiler's panic.
fn compile_apart(
    identity: Identity,
    own_files: &[Arc<File>],
    files: &Files,
    gpu: Option<&Gpu>,
) -> Outcome {
    let failure = |message: String| vec![Diagnostic::at(&own_files[0].path, "", 0, message)];
    let problems: Vec<_> = own_files.iter().filter_map(|file| file.problem.clone()).collect();
    let compile = || -> Outcome {
        match own_files {
            _ if !problems.is_empty() => Err(problems.clone()),
            [script] if script.is_script() => {
                Ok(Arc::new(LuauOperator::compile(identity, script.source())?))
            }
            [script, ..] if script.is_script() => {
                Err(failure(format!("{}.wgsl has the same name; rename one", identity.name)))
            }
            _ => {
                let shader = Shader::compile(own_files[0].source(), &|name| {
                    Some(import(files, name)?.source())
                })?;
                let operator = declare(identity, &shader)?;
                let usable = gpu.filter(|gpu| gpu.health().is_ok());
                usable
                    .map(|gpu| operator.warm_up(gpu))
                    .transpose()
                    .map_err(|error| failure(error.to_string()))?;
                Ok(Arc::new(operator))
            }
        }
    };
    thread::scope(|scope| {
        let compiler =
            thread::Builder::new().name("compile".into()).stack_size(COMPILER_STACK_BYTES);
        let compiler = compiler
            .spawn_scoped(scope, compile)
            .map_err(|error| failure(format!("cannot start compiling: {error}")))?;
        compiler.join().map_err(|_| failure("the compiler failed on this file".to_owned()))?
    })
}
