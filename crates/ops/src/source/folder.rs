//! A project's `operators` folder, compiled.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::thread;

use tiller_eval::{Cx, Definition, Ids, Inputs, OutputData, Severity, Status, StatusCode};
use tiller_graph::{Signature, SymbolId};
use tiller_render::Gpu;
use tiller_render::shader::{Diagnostic, Shader};

use super::Identity;
use super::files::{File, Files, import, read_folder, with_imports};
use super::luau::LuauOperator;
use super::wgsl::declare;

/// The compilers recurse on nested code.
const COMPILER_STACK_BYTES: usize = 256 << 20;

/// A project's own operators, as last read. Clones are cheap.
#[derive(Clone, Default)]
pub struct UserOperators {
    operators: BTreeMap<String, Arc<Compiled>>,
    files: Arc<Files>,
    warnings: Arc<[String]>,
}

/// The texts of source files, by their path within the folder. Of one that cannot be read, why not.
pub type SourceTexts = BTreeMap<String, String>;

struct Compiled {
    /// The operator's file and those that it imports.
    files: Vec<Arc<File>>,
    last_good: Option<Arc<dyn Definition>>,
    /// What `last_good` was compiled from.
    last_good_files: Vec<Arc<File>>,
    errors: Vec<Diagnostic>,
}

/// How one reading of the folder differs from an earlier one.
pub struct Changes {
    /// New operators and new versions. For one that now fails, the last good version with a warning.
    pub definitions: Vec<Arc<dyn Definition>>,
    /// The operators that changed and do not compile.
    pub failures: Vec<Failure>,
    /// The operators whose file is gone.
    pub removed: Vec<SymbolId>,
}

/// An operator that does not compile.
#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub name: String,
    /// Its own file. The errors may be in one that it imports.
    pub path: String,
    /// The kind of code that failed.
    pub code: StatusCode,
    pub source: String,
    pub errors: Vec<Diagnostic>,
}

impl UserOperators {
    /// Reads `folder` as it is now, and compiles the operators whose text differs from that in `self`.
    /// With a `gpu`, it makes their pipelines too. This blocks, and changes nothing.
    pub fn reread(&self, folder: &Path, package: &str, gpu: Option<&Gpu>) -> Self {
        let (files, warnings) = read_folder(folder);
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
            let (last_good, errors) = match compile_apart(identity, &own_files, &files, gpu) {
                Ok(definition) => (Some(definition), Vec::new()),
                Err(errors) => (earlier.and_then(|earlier| earlier.last_good.clone()), errors),
            };
            let last_good_files = match errors.is_empty() {
                true => own_files.clone(),
                false => earlier.map_or_default(|earlier| earlier.last_good_files.clone()),
            };
            (
                name.to_owned(),
                Arc::new(Compiled { files: own_files, last_good, last_good_files, errors }),
            )
        });
        Self { operators: operators.collect(), files: files.into(), warnings: warnings.into() }
    }

    /// Names the files that look like operators but were not read.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The folder as it was read.
    pub fn texts(&self) -> SourceTexts {
        let text = |file: &File| file.problem.as_ref().map_or(&file.text, |it| &it.message).clone();
        self.files.iter().map(|(key, file)| (key.clone(), text(file))).collect()
    }

    /// The files of the earlier versions that run in place of operators which no longer compile.
    /// The error is the path of a file of which they need different versions.
    pub fn last_good_texts(&self) -> Result<SourceTexts, String> {
        let mut texts = SourceTexts::new();
        let outdated = self.operators.values().filter(|it| !it.errors.is_empty());
        for file in outdated.flat_map(|it| &it.last_good_files) {
            if texts.insert(file.key.clone(), file.text.clone()).is_some_and(|it| it != file.text) {
                return Err(file.path.clone());
            }
        }
        Ok(texts)
    }

    /// What a library that holds the operators of `earlier` needs, to hold these.
    pub fn changes_since(&self, earlier: &Self) -> Changes {
        let changed = self.operators.iter().filter(|(name, new)| {
            earlier.operators.get(*name).is_none_or(|old| !Arc::ptr_eq(old, new))
        });
        let gone = earlier.operators.iter().filter(|(name, _)| {
            self.operators.get(*name).is_none_or(|new| new.last_good.is_none())
        });
        Changes {
            definitions: changed.clone().filter_map(|(_, new)| new.definition()).collect(),
            failures: changed.filter_map(|(name, new)| new.failure(name)).collect(),
            removed: gone
                .filter_map(|(_, old)| Some(old.last_good.as_ref()?.signature().id))
                .collect(),
        }
    }

    /// The operators whose files, as they were read, do not compile.
    pub fn failures(&self) -> impl Iterator<Item = Failure> {
        self.operators.iter().filter_map(|(name, compiled)| compiled.failure(name))
    }
}

impl Compiled {
    fn definition(&self) -> Option<Arc<dyn Definition>> {
        let last_good = self.last_good.clone()?;
        let Some(error) = self.errors.first() else { return Some(last_good) };
        let message =
            format!("it runs an earlier version, since its file does not compile: {error}");
        Some(Arc::new(Outdated {
            last_good,
            status: Status::new(Severity::Warning, self.status_code(), message),
        }))
    }

    fn status_code(&self) -> StatusCode {
        if self.files[0].is_script() { StatusCode::Script } else { StatusCode::Gpu }
    }

    fn failure(&self, name: &str) -> Option<Failure> {
        let file = self.files.first().filter(|_| !self.errors.is_empty())?;
        Some(Failure {
            name: name.to_owned(),
            path: file.path.clone(),
            code: self.status_code(),
            source: file.text.clone(),
            errors: self.errors.clone(),
        })
    }
}

/// The last good version of an operator, which says that it is.
struct Outdated {
    last_good: Arc<dyn Definition>,
    status: Status,
}

impl Definition for Outdated {
    fn signature(&self) -> &Signature {
        self.last_good.signature()
    }

    fn eval(&self, inputs: &Inputs, cx: &mut Cx) -> tiller_eval::Result<OutputData> {
        cx.report(self.status.clone());
        self.last_good.eval(inputs, cx)
    }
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
                let operator = Shader::compile_into(
                    own_files[0].source(),
                    &|name| Some(import(files, name)?.source()),
                    |shader| declare(identity, shader),
                )?;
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
