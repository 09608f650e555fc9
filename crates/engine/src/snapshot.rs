//! A copy of the open project, for slow work that must neither see later edits nor hold them up.

use std::sync::Arc;
use std::task::{Wake, Waker};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use tiller_eval::{
    Data, Evaluator, Library, Moment, Seek, Seeker, Stage, Target, TooFarToSimulate, View, World,
};
use tiller_graph::Document;
use tiller_project::AssetResolver;
use tiller_render::{Gpu, LazyGpu};

use crate::causes::Causes;
use crate::diagnose::Inspection;
use crate::task::park_until;
use crate::{Answer, Engine, Result, session};

/// How soon a long seek notices that it is no longer wanted.
const SEEK_SLICE: Duration = Duration::from_millis(20);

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

    /// Runs `work` on a copy in the background. It logs nothing, as the live evaluator does that.
    pub(crate) fn on_copy<T: Send + 'static>(
        &self,
        work: impl FnOnce(Offline) -> Result<T> + Send + 'static,
    ) -> Result<Answer<T>> {
        let (snapshot, unlogged) = (self.snapshot()?, tracing::subscriber::NoSubscriber::new());
        self.in_background(move || {
            tracing::subscriber::with_default(unlogged, || work(snapshot.open()))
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

    /// What stepping from time 0 to `bars` gives, or `None` once that is no longer wanted.
    pub fn seek(
        &mut self,
        seeker: &mut Seeker,
        stage: &Stage,
        bars: f64,
        is_wanted: impl Fn() -> bool,
    ) -> Result<Option<Moment>, TooFarToSimulate> {
        while is_wanted() {
            let (evaluator, world) = self.evaluation();
            match seeker.seek(evaluator, world, stage, bars, Instant::now() + SEEK_SLICE)? {
                Seek::Arrived(moment) => return Ok(Some(moment)),
                // A device that fails here fails the next operator too, which reports it.
                Seek::Working => _ = self.gpu.ready().map(Gpu::wait),
                Seek::Loading => thread::park(),
            }
        }
        Ok(None)
    }
}
