//! A copy of the open project, for slow work that must neither see later edits nor hold them up.

use std::sync::Arc;
use std::task::{Wake, Waker};
use std::thread::{self, Thread};

use tiller_eval::{Data, Evaluator, Library, Target, View, World};
use tiller_graph::Document;
use tiller_project::AssetResolver;
use tiller_render::LazyGpu;

use crate::causes::Causes;
use crate::diagnose::Inspection;
use crate::task::park_until;
use crate::{Engine, Result, session};

/// The copy, on its way to another thread.
pub(crate) struct Snapshot {
    document: Document,
    library: Library,
    causes: Causes,
    assets: AssetResolver,
    gpu: LazyGpu,
}

/// The copy with an evaluator of its own, which blocks its thread while files load.
pub(crate) struct Offline {
    pub document: Document,
    pub library: Library,
    pub causes: Causes,
    pub evaluator: Evaluator,
    pub gpu: LazyGpu,
}

struct Unpark(Thread);

impl Wake for Unpark {
    fn wake(self: Arc<Self>) {
        self.0.unpark();
    }
}

impl Engine {
    pub(crate) fn snapshot(&self) -> Result<Snapshot> {
        let session = self.session()?;
        Ok(Snapshot {
            document: session.document().clone(),
            library: session.library.clone(),
            causes: session.causes.clone(),
            assets: session.project.assets().clone(),
            gpu: self.gpu.clone(),
        })
    }
}

impl Snapshot {
    /// Call it on the thread that does the work.
    pub fn open(self) -> Offline {
        let Self { document, library, causes, assets, gpu } = self;
        let evaluator =
            session::evaluator(&assets, &gpu, Waker::from(Arc::new(Unpark(thread::current()))));
        Offline { document, library, causes, evaluator, gpu }
    }
}

impl Offline {
    pub fn evaluation(&mut self) -> (&mut Evaluator, World<'_>) {
        (&mut self.evaluator, World { document: &self.document, library: &self.library })
    }

    pub fn inspection(&self) -> Inspection<'_> {
        let world = World { document: &self.document, library: &self.library };
        Inspection { world, evaluator: &self.evaluator, causes: &self.causes }
    }

    pub fn pull(&mut self, target: &Target, view: &View) -> Data {
        let (evaluator, world) = self.evaluation();
        park_until(|| evaluator.pull(world, target, view))
    }
}
