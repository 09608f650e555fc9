//! An open project, with everything that lives as long as it stays open.

use std::path::PathBuf;
use std::sync::Arc;
use std::task::Waker;

use tiller_eval::{AssetHost, Evaluator, Library, World};
use tiller_graph::{Document, Edit, GraphError, History, Step, Transaction};
use tiller_project::{AssetResolver, Project};
use tiller_protocol::{Error, ErrorCode, ProjectInfo};
use tiller_render::LazyGpu;

use crate::Result;
use crate::causes::Causes;
use crate::diagnose::Inspection;
use crate::error::refused;
use crate::projects::project_info;
use crate::reload::OwnOperators;
use crate::view::Attention;

/// [`History::undo`] or [`History::redo`].
pub(crate) type Travel = fn(&mut History, &mut Document) -> Result<Vec<Edit>, GraphError>;

/// The open project.
pub struct Session {
    pub(crate) project: Project,
    /// The built-in operators and the project's own.
    pub(crate) library: Library,
    pub(crate) own: OwnOperators,
    pub(crate) evaluator: Evaluator,
    pub(crate) causes: Causes,
    pub(crate) attention: Attention,
    history: History,
    ignored_edits: usize,
}

struct Assets {
    resolver: AssetResolver,
    waker: Waker,
}

impl AssetHost for Assets {
    fn resolve(&self, address: &str) -> PathBuf {
        self.resolver.resolve(address)
    }

    fn wake(&self) {
        self.waker.wake_by_ref();
    }
}

/// An evaluator for a project's assets, which calls `waker` when one has loaded.
pub(crate) fn evaluator(resolver: &AssetResolver, gpu: &LazyGpu, waker: Waker) -> Evaluator {
    Evaluator::new(gpu.clone(), Arc::new(Assets { resolver: resolver.clone(), waker }))
}

impl Session {
    pub(crate) fn new(
        project: Project,
        library: Library,
        own: OwnOperators,
        gpu: &LazyGpu,
        waker: Waker,
    ) -> Self {
        Self {
            evaluator: evaluator(project.assets(), gpu, waker),
            causes: Causes::default(),
            attention: Attention::on(project.document.root()),
            history: History::default(),
            ignored_edits: project.ignored_edits(),
            project,
            library,
            own,
        }
    }

    /// The graphs.
    pub fn document(&self) -> &Document {
        &self.project.document
    }

    /// The graphs with the operators that they use.
    pub fn world(&self) -> World<'_> {
        World { document: self.document(), library: &self.library }
    }

    /// The project's folder, assets and count of unsaved edits.
    pub fn project(&self) -> &Project {
        &self.project
    }

    /// The project's names and state, as `getContext` gives them.
    pub fn info(&self) -> ProjectInfo {
        ProjectInfo {
            is_open: true,
            ignored_edits: self.ignored_edits,
            ..project_info(self.project.listing())
        }
    }

    /// The undo and redo stacks.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// The statuses, results and times of the operators that were evaluated.
    pub fn evaluator(&self) -> &Evaluator {
        &self.evaluator
    }

    pub(crate) fn document_mut(&mut self) -> &mut Document {
        &mut self.project.document
    }

    pub(crate) fn evaluation(&mut self) -> (&mut Evaluator, World<'_>) {
        (&mut self.evaluator, World { document: &self.project.document, library: &self.library })
    }

    pub(crate) fn inspection(&self) -> Inspection<'_> {
        Inspection { world: self.world(), evaluator: &self.evaluator, causes: &self.causes }
    }

    /// Forgets what was known about a document that has been replaced.
    pub(crate) fn start_over(&mut self) {
        self.evaluator.clear();
        (self.history, self.causes) = Default::default();
    }

    pub(crate) fn transaction(&mut self) -> Transaction<'_> {
        Transaction::new(&mut self.project.document, &self.library)
    }

    /// An edit that a crash would lose must not be acknowledged: after an error, take it back.
    pub(crate) fn journal(&mut self, edits: &[Edit]) -> Result<()> {
        self.project.record(edits).map_err(|error| {
            let detail = format!(
                "The edit is not made, because the recovery journal cannot be written: {error}. Mend that, or 'save' under a new 'name'."
            );
            Error::new(ErrorCode::SaveFailed, detail)
        })
    }

    /// Makes a journalled step undoable.
    pub(crate) fn keep(&mut self, step: Step, gesture: Option<u64>) {
        match gesture {
            Some(gesture) => self.history.push_gesture(step, gesture),
            None => self.history.push(step),
        }
    }

    /// Undoes or redoes a step, journals that, and returns the edits that it took. If it cannot, it goes `back`.
    pub(crate) fn travel(&mut self, step: Travel, back: Travel) -> Result<Vec<Edit>> {
        let edits = step(&mut self.history, &mut self.project.document).map_err(refused)?;
        if let Err(error) = self.journal(&edits) {
            back(&mut self.history, &mut self.project.document).map_err(refused)?;
            return Err(error);
        }
        Ok(edits)
    }
}
