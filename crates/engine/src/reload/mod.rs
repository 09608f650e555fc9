//! Hot reload: a project's own operators, and following its files.

mod operators;
mod stranded;
mod watcher;

use std::time::Instant;

use tiller_project::{Listing, PROJECT_FILE, Refresh};
use tiller_protocol::{
    Diagnostic, Error, ErrorCode, GetShaderErrors, Reload, Reloaded, ShaderErrors,
};

use crate::projects::failed;
use crate::{Answer, Engine, Result};
pub(crate) use operators::OwnOperators;
use operators::{Reader, Reading, diagnostics};
use watcher::Watcher;

/// What is wrong in a project's files.
struct Problems {
    errors: Vec<Diagnostic>,
    warnings: Vec<String>,
}

pub(crate) fn reload(engine: &mut Engine, request: Reload) -> Result<Answer<Reloaded>> {
    let started = Instant::now();
    let listing = engine.reloadable(request.project.trim())?;
    let finish = move |compiled, stranded, Problems { errors, warnings }| {
        if errors.is_empty() {
            return Ok(Reloaded {
                duration_seconds: started.elapsed().as_secs_f64(),
                compiled,
                stranded,
                warnings,
            });
        }
        Err(Error::compile_failed(errors))
    };
    if !engine.is_open(&listing) {
        // Opening will read it afresh, so all there is to do is to find its errors.
        return engine.in_background(move || {
            let operators = Reader::default().read(&listing, None).operators;
            let definitions = operators.changes_since(&Default::default()).definitions;
            finish(
                definitions.iter().map(|it| it.signature().name.clone()).collect(),
                Vec::new(),
                Problems { errors: diagnostics(&operators), warnings: operators.warnings().into() },
            )
        });
    }
    engine.read_files(listing, move |engine, problems| {
        let problems = problems
            .ok_or_else(|| Error::not_found("The project was closed while it was reloading."))?;
        let session = engine.session_mut()?;
        let compiled =
            if problems.errors.is_empty() { session.own.take_compiled() } else { Vec::new() };
        finish(compiled, stranded::find(session.world()), problems)
    })
}

pub(crate) fn get_shader_errors(
    engine: &mut Engine,
    request: GetShaderErrors,
) -> Result<ShaderErrors> {
    let own = engine.session.as_mut().map(|session| &mut session.own);
    if request.clear {
        return Ok(ShaderErrors {
            count: 0,
            failures: Vec::new(),
            cleared: Some(own.map_or(0, OwnOperators::clear_failures)),
        });
    }
    let failures = own.map_or_default(|own| own.failures(request.include_source));
    Ok(ShaderErrors { count: failures.len(), failures, cleared: None })
}

impl Engine {
    /// The project of this name, which must have files.
    fn reloadable(&self, name: &str) -> Result<Listing> {
        if name.is_empty() {
            return Err(Error::missing_param("'project' is blank."));
        }
        let built_in =
            || Error::not_found(format!("'{name}' is built in, so it has no files to reload."));
        let open = self.session.as_ref().map(|session| session.project.listing());
        let listing = match open.filter(|open| open.name == name) {
            Some(open) => open,
            None if name.eq_ignore_ascii_case(tiller_eval::Ids::BUILT_IN_PACKAGE) => {
                return Err(built_in());
            }
            None => self.shelf.find(name).map_err(failed(ErrorCode::NotFound))?,
        };
        if listing.path.is_some() { Ok(listing) } else { Err(built_in()) }
    }

    /// Brings the open project up to date with its files, compiling on a worker, and hands `finish` what is wrong in them,
    /// or `None` if the project was closed meanwhile.
    fn read_files<T: 'static>(
        &mut self,
        listing: Listing,
        finish: impl FnOnce(&mut Self, Option<Problems>) -> Result<T> + 'static,
    ) -> Result<Answer<T>> {
        let (reader, gpu, project) =
            (self.session()?.own.reader(), self.gpu.ready().cloned(), listing.clone());
        let reading = self.in_background(move || Ok(reader.read(&project, gpu.as_ref())))?;
        self.then(reading, move |engine, reading| {
            let problems = engine.is_open(&listing).then(|| engine.adopt(reading)).transpose()?;
            finish(engine, problems).map(Answer::Now)
        })
    }

    /// Picks up changes to the open project's operators, and waits for them.
    pub(crate) fn reread_operators(&mut self, listing: &Listing) -> Result<()> {
        let reading = self.session()?.own.reader().read(listing, None);
        self.adopt_operators(reading)
    }

    fn adopt_operators(&mut self, reading: Reading) -> Result<()> {
        let session = self.session_mut()?;
        let changed =
            session.own.adopt(reading, &mut session.library, &mut session.project.document);
        if !changed.is_empty() {
            session.project.document.settle_first_outputs(&session.library);
        }
        let (evaluator, world) = session.evaluation();
        changed.iter().for_each(|&operator| evaluator.invalidate_operator(world, operator, None));
        if !changed.is_empty() {
            self.clock.forget_checkpoints();
            self.counters.structure_version += 1;
            self.symbol_version += 1;
            self.revision += 1;
        }
        Ok(())
    }

    /// Operators come first, since the graph file may use new ones.
    fn adopt(&mut self, reading: Reading) -> Result<Problems> {
        self.adopt_operators(reading)?;
        let session = self.session_mut()?;
        let mut errors = diagnostics(session.own.current());
        self.revision += u64::from(session.evaluator.refresh_assets());
        let session = self.session()?;
        let mut warnings = session.own.current().warnings().to_vec();
        let graphs = if session.project.folder().is_some() { PROJECT_FILE } else { "A graph file" };
        match self.reread_project() {
            Ok(Refresh::Conflict) => {
                let warning = format!(
                    "{graphs} changed on disk while there are unsaved edits. 'revert' takes the file's version."
                );
                tracing::warn!("{warning}");
                warnings.push(warning);
            }
            Ok(_) => {}
            Err(error) if error.diagnostics.is_empty() => return Err(error),
            Err(error) => {
                tracing::error!("{}", error.detail);
                errors.extend(error.diagnostics);
            }
        }
        Ok(Problems { errors, warnings })
    }

    /// Watches the open project's folders, and reloads once files in them have been saved.
    /// A private editor works from the files as they were, unless it is told to reload.
    pub(crate) fn follow_files(&mut self) {
        let Some(session) = self.session.as_mut().filter(|_| self.options.journal) else { return };
        let sources = session.project.sources();
        if sources.folders.is_empty() {
            return;
        }
        let watcher = match &mut session.own.watcher {
            Some(watcher) if watcher.sources() == sources => watcher,
            other => other.insert(Watcher::start(
                sources.clone(),
                session.own.opened_at,
                self.waker.clone(),
            )),
        };
        if watcher.take_change() {
            let listing = session.project.listing();
            let answer = self.read_files(listing, |_, _| Ok(()));
            self.detach(answer);
        }
    }
}
