//! Opening, switching and rereading projects.

use std::path::PathBuf;

use tiller_graph::SymbolId;
use tiller_project::{
    Access, Listing, PLAYGROUND, Project, ProjectError, Projects, Refresh, STATE_FOLDER,
};
use tiller_protocol::{Diagnostic, Error, ErrorCode, ProjectInfo};

use crate::reload::OwnOperators;
use crate::view::Attention;
use crate::{Clock, Engine, Instance, Options, Result, Session, files};

/// The projects that are not open.
pub(crate) struct Shelf {
    pub projects: Projects,
    access: Access,
    /// Without a journal, unsaved edits outlast a switch of project only here.
    parked: Vec<Project>,
}

impl Shelf {
    pub fn new(options: &Options) -> Self {
        let access = if options.journal { Access::Journalled } else { Access::Private };
        Self { projects: Projects::new(&options.projects), access, parked: Vec::new() }
    }

    pub fn list(&self) -> Vec<Listing> {
        let parked = |listing: Listing| {
            self.parked
                .iter()
                .map(Project::listing)
                .find(|it| is_same(it, &listing))
                .unwrap_or(listing)
        };
        self.projects.list().into_iter().map(parked).collect()
    }

    /// The project of this name or path. The playground gets its folder when it is first asked for.
    pub fn find(&self, name_or_path: &str) -> Result<Listing, ProjectError> {
        let found = self.projects.find(name_or_path)?;
        if found.name != PLAYGROUND || found.path.is_some() {
            return Ok(found);
        }
        self.prepare_playground();
        self.projects.find(name_or_path)
    }

    /// The playground works without its folder, so a failure is only worth a warning.
    fn prepare_playground(&self) {
        if let Err(error) = self.projects.prepare_playground() {
            tracing::warn!("{PLAYGROUND} has no folder: {error}");
        }
    }

    /// The file that names the project to reopen.
    fn bookmark(&self) -> PathBuf {
        self.projects.folder().join(STATE_FOLDER).join("last-project")
    }
}

pub(crate) fn is_same(a: &Listing, b: &Listing) -> bool {
    (&a.name, &a.path) == (&b.name, &b.path)
}

/// What [`Projects::open`] takes to reach exactly this project.
pub(crate) fn address(listing: &Listing) -> String {
    listing.path.as_ref().map_or_else(|| listing.name.clone(), |path| path.display().to_string())
}

pub(crate) fn project_info(listing: Listing) -> ProjectInfo {
    ProjectInfo {
        path: listing.path.map(|path| path.display().to_string()),
        name: listing.name,
        display_name: listing.display_name,
        has_unsaved_edits: listing.has_unsaved_edits,
        ..ProjectInfo::default()
    }
}

/// For `map_err`: the protocol's error, with `code` for whatever has no code of its own.
pub(crate) fn failed(code: ErrorCode) -> impl FnOnce(ProjectError) -> Error {
    |error| {
        let detail = error.to_string();
        match error {
            ProjectError::NotFound(_) => Error::not_found(detail),
            ProjectError::Ambiguous(_) => Error::new(ErrorCode::Ambiguous, detail),
            ProjectError::Conflict { .. } => Error::new(ErrorCode::Conflict, detail),
            ProjectError::Broken { path, line, column, problem } => {
                let (file, line, column) = (path.display().to_string(), line as u32, column as u32);
                Error {
                    diagnostics: vec![Diagnostic { file, line, column, message: problem }],
                    ..Error::new(code, detail)
                }
            }
            _ => Error::new(code, detail),
        }
    }
}

impl Engine {
    /// Opens the project that the editor starts with: the one given, else with `reopen` the last one or the playground.
    pub fn open_at_start(&mut self, project: Option<&str>, reopen: bool) -> Result<()> {
        if self.options.journal {
            self.shelf.prepare_playground();
        }
        if let Some(project) = project {
            self.open(project)?;
        } else if reopen {
            let last = std::fs::read_to_string(self.shelf.bookmark()).ok();
            for candidate in last.as_deref().into_iter().chain([PLAYGROUND]) {
                match self.open(candidate) {
                    Ok(()) => break,
                    Err(error) => tracing::warn!("{}", error.detail),
                }
            }
        }
        let root = self.session.as_ref().map(|session| session.document().root());
        root.map_or(Ok(()), |root| self.start_looking(root, true))
    }

    pub(crate) fn is_open(&self, listing: &Listing) -> bool {
        self.session.as_ref().is_some_and(|session| is_same(&session.project.listing(), listing))
    }

    /// Makes a project the open one. If it is open already, it only picks up changes to its files.
    pub(crate) fn open(&mut self, name_or_path: &str) -> Result<()> {
        let wanted = self.shelf.find(name_or_path).map_err(failed(ErrorCode::OpenFailed))?;
        if self.is_open(&wanted) {
            self.reread_operators(&wanted)?;
            return self.reread_project().map(drop);
        }

        let mut library = self.options.library.clone();
        let own = OwnOperators::load(&wanted, &mut library);
        let Shelf { projects, access, parked } = &mut self.shelf;
        let project = match parked.iter().position(|project| is_same(&project.listing(), &wanted)) {
            Some(index) => parked.swap_remove(index),
            None => projects
                .open(name_or_path, &library, *access)
                .map_err(failed(ErrorCode::OpenFailed))?,
        };
        let old = self.session.replace(Session::new(
            project,
            library,
            own,
            &self.gpu,
            self.waker.clone(),
        ));
        let old = old.map(|session| session.project);
        parked.extend(
            old.filter(|project| *access == Access::Private && project.unsaved_edits() > 0),
        );
        self.document_replaced();
        self.announce_open()
    }

    /// Logs the project that is now open, and notes it for the next start.
    pub(crate) fn announce_open(&self) -> Result<()> {
        let project = &self.session()?.project;
        let listing = project.listing();
        match project.recovered_edits() {
            0 => tracing::info!("Opened {}.", listing.name),
            count => tracing::info!(
                "Opened {}, with {count} unsaved edits from its journal.",
                listing.name
            ),
        }
        if self.options.journal {
            // Without the bookmark, the next start opens the playground.
            _ = files::write(&self.shelf.bookmark(), address(&listing).as_bytes());
        }
        Ok(())
    }

    /// Starts the view and the clock afresh on `root`.
    pub(crate) fn start_looking(&mut self, root: SymbolId, pins_output: bool) -> Result<()> {
        self.clock = Clock::default();
        let session = self.session_mut()?;
        session.attention = Attention::on(root);
        session.attention.output.instance = pins_output.then(|| Instance::of(root));
        session.attention.output.is_pinned = pins_output;
        Ok(())
    }

    /// Picks up a change to the open project's graph file, unless that would lose unsaved edits.
    pub(crate) fn reread_project(&mut self) -> Result<Refresh> {
        let session = self.session_mut()?;
        let refresh =
            session.project.refresh(&session.library).map_err(failed(ErrorCode::OpenFailed));
        let is_replaced = matches!(refresh, Ok(Refresh::Reloaded));
        if is_replaced {
            self.document_replaced();
        }
        crate::recorder::files_reread(self, is_replaced);
        refresh
    }

    pub(crate) fn document_replaced(&mut self) {
        if let Some(session) = &mut self.session {
            session.start_over();
            session.project.warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
        }
        self.counters.structure_version += 1;
        self.symbol_version += 1;
        self.revision += 1;
    }
}
