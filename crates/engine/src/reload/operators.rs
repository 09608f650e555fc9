//! The open project's own operators: which are in its library, and which failed.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Instant, SystemTime};

use tiller_eval::{Ids, Library, Severity, Status};
use tiller_graph::{Catalog, Document, Signature, SymbolId};
use tiller_ops::{Changes, Failure, UserOperators};
use tiller_project::{Listing, OPERATORS_FOLDER};
use tiller_protocol::{Diagnostic, ShaderFailure};
use tiller_render::{Gpu, shader};

use super::watcher::Watcher;

/// The folder as one worker found it.
#[derive(Clone, Default)]
pub(super) struct Reading {
    /// It orders readings, even one that was begun before the project was last opened.
    begun: Option<Instant>,
    pub operators: UserOperators,
}

/// Lets workers read the folder one after another, so that no version is compiled twice.
#[derive(Clone, Default)]
pub(super) struct Reader(Arc<Mutex<Reading>>);

impl Reader {
    pub fn read(&self, project: &Listing, gpu: Option<&Gpu>) -> Reading {
        let mut latest = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(folder) = &project.path {
            let begun = Some(Instant::now());
            let operators =
                latest.operators.reread(&folder.join(OPERATORS_FOLDER), &project.name, gpu);
            *latest = Reading { begun, operators };
        }
        latest.clone()
    }
}

pub(crate) struct OwnOperators {
    /// When the project began to be read.
    pub(super) opened_at: SystemTime,
    pub(super) watcher: Option<Watcher>,
    reader: Reader,
    /// What the library holds.
    adopted: Reading,
    /// Compiled since `reload` last said so, whether for it or for the watcher.
    compiled: BTreeSet<String>,
    /// Oldest first, each with its local time.
    failures: Vec<(String, Failure)>,
}

impl OwnOperators {
    /// Compiles a project's operators into `library`, which must happen before its graphs are read.
    pub fn load(project: &Listing, library: &mut Library) -> Self {
        let mut own = Self {
            opened_at: SystemTime::now(),
            watcher: None,
            reader: Reader::default(),
            adopted: Reading::default(),
            compiled: BTreeSet::new(),
            failures: Vec::new(),
        };
        own.install(own.reader.read(project, None), library, |_| {});
        own.compiled.clear();
        own
    }

    pub(super) fn reader(&self) -> Reader {
        self.reader.clone()
    }

    pub fn has_errors(&self) -> bool {
        self.current().failures().next().is_some()
    }

    pub fn current(&self) -> &UserOperators {
        &self.adopted.operators
    }

    /// Updates `library`, and returns the operators that were added, replaced or removed.
    pub(super) fn adopt(
        &mut self,
        reading: Reading,
        library: &mut Library,
        document: &mut Document,
    ) -> Vec<SymbolId> {
        // What is stranded on a slot is reported and saved under the slot's name.
        self.install(reading, library, |old| {
            document.remember(old.id, &old.name);
            old.inputs
                .iter()
                .for_each(|input| document.remember_input(old.id, input.id, &input.name));
            old.outputs
                .iter()
                .for_each(|output| document.remember_output(old.id, output.id, &output.name));
        })
    }

    fn install(
        &mut self,
        reading: Reading,
        library: &mut Library,
        retire: impl FnMut(&Signature),
    ) -> Vec<SymbolId> {
        if reading.begun < self.adopted.begun {
            return Vec::new();
        }
        let Changes { definitions, failures, removed } =
            reading.operators.changes_since(self.current());
        let known: BTreeSet<_> = self.current().warnings().iter().collect();
        let new = reading.operators.warnings().iter().filter(|warning| !known.contains(warning));
        new.for_each(|warning| tracing::warn!("{warning}"));
        self.adopted = reading;
        let changed: Vec<_> =
            definitions.iter().map(|it| it.signature().id).chain(removed.iter().copied()).collect();
        changed.iter().filter_map(|&id| library.signature(id)).for_each(retire);
        removed.into_iter().for_each(|id| library.remove(id));
        for definition in definitions {
            let name = &definition.signature().name;
            if failures.iter().all(|failure| failure.name != *name) {
                tracing::info!("Compiled {name}.");
                self.compiled.insert(name.clone());
            }
            library.insert(definition);
        }
        library.set_failures(self.current().failures().filter_map(status_of));
        self.note(failures);
        changed
    }

    /// Logs new failures, and forgets those that are mended or superseded.
    fn note(&mut self, new: Vec<Failure>) {
        let standing: Vec<_> =
            self.current().failures().filter(|failure| !new.contains(failure)).collect();
        self.failures.retain(|(_, failure)| standing.contains(failure));
        for failure in new {
            failure.errors.iter().for_each(|error| tracing::error!("{error}"));
            self.failures.push((chrono::Local::now().format("%H:%M:%S%.3f").to_string(), failure));
        }
    }

    pub(super) fn take_compiled(&mut self) -> Vec<String> {
        std::mem::take(&mut self.compiled).into_iter().collect()
    }

    pub(super) fn clear_failures(&mut self) -> usize {
        std::mem::take(&mut self.failures).len()
    }

    /// Newest first.
    pub(super) fn failures(&self, with_source: bool) -> Vec<ShaderFailure> {
        let describe = |(time, failure): &(String, Failure)| ShaderFailure {
            time: time.clone(),
            name: failure.name.clone(),
            entry_point: "main".to_owned(),
            reason: failure.errors.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"),
            owner_path: Some(failure.name.clone()),
            owner_id: Some(Ids::user(&failure.name).symbol.0),
            source_path: Some(failure.path.clone()),
            source_line_count: failure.source.lines().count(),
            source: with_source.then(|| failure.source.clone()),
            diagnostics: failure
                .errors
                .iter()
                .cloned()
                .map(|error| diagnostic(error).into())
                .collect(),
        };
        self.failures.iter().rev().map(describe).collect()
    }
}

fn status_of(failure: Failure) -> Option<(SymbolId, Status)> {
    let message = format!("its file does not compile: {}", failure.errors.first()?);
    Some((Ids::user(&failure.name).symbol, Status::new(Severity::Error, failure.code, message)))
}

/// Every error once, however many operators import the file that it is in.
pub(super) fn diagnostics(operators: &UserOperators) -> Vec<Diagnostic> {
    let mut errors: Vec<_> = operators.failures().flat_map(|failure| failure.errors).collect();
    errors.sort();
    errors.dedup();
    errors.into_iter().map(diagnostic).collect()
}

fn diagnostic(
    shader::Diagnostic { file, line, column, message }: shader::Diagnostic,
) -> Diagnostic {
    Diagnostic { file, line, column, message }
}
