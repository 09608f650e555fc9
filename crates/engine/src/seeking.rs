//! Simulating up to a time, so that the seek holds up no other client and no other client holds up the seek.

use std::sync::Arc;
use std::task::{Poll, ready};
use std::time::Instant;

use tiller_eval::{Moment, Seek, Seeker, Stage, TooFarToSimulate};
use tiller_protocol::Error;

use crate::task::SLICE;
use crate::{Answer, Engine, Result};

/// One seek that is under way. Dropping it ends it.
pub(crate) struct Seeking {
    pub bars: f64,
    /// The seeker's count of starts after the first slice.
    starts: Option<u64>,
    drawing: Option<Answer<()>>,
    /// The same seek on a copy of the project, which goes on for as long as somebody else holds the `Arc`.
    on_copy: Option<(Answer<Moment>, Arc<()>)>,
}

pub(crate) fn too_far(error: TooFarToSimulate) -> Error {
    Error::invalid_param(error.to_string())
}

impl Seeking {
    pub fn to(bars: f64) -> Self {
        Self { bars, starts: None, drawing: None, on_copy: None }
    }

    /// Works for one slice towards what stepping from time 0 gives.
    pub fn work(
        &mut self,
        engine: &mut Engine,
        seeker: &mut Seeker,
        stage: &Stage,
    ) -> Poll<Result<Moment>> {
        if let Some((Answer::Later(task), _)) = &mut self.on_copy {
            let moment = ready!(task(engine))?;
            self.on_copy = Some((Answer::Now(moment), Arc::default()));
        }
        if let Some((Answer::Now(moment), _)) = &self.on_copy {
            return Poll::Ready(Ok(moment.clone()));
        }
        if self.starts.is_some() {
            ready!(engine.await_device(&mut self.drawing))?;
        }
        let (evaluator, world) = engine.session_mut()?.evaluation();
        match seeker
            .seek(evaluator, world, stage, self.bars, Instant::now() + SLICE)
            .map_err(too_far)?
        {
            Seek::Arrived(moment) => Poll::Ready(Ok(moment)),
            // An edit made it start again, and a stream of them would do so for ever.
            _ if *self.starts.get_or_insert(seeker.starts()) != seeker.starts() => {
                self.move_to_copy(engine, stage.clone())?;
                engine.yield_turn()
            }
            Seek::Working => {
                engine.require_patience()?;
                engine.yield_turn()
            }
            Seek::Loading => Poll::Pending,
        }
    }

    fn move_to_copy(&mut self, engine: &Engine, stage: Stage) -> Result<()> {
        let (bars, interest) = (self.bars, Arc::new(()));
        let wanted = Arc::downgrade(&interest);
        let answer = engine.on_copy(move |mut project| {
            let is_wanted = || wanted.strong_count() > 0;
            let moment = project.seek(&mut Seeker::default(), &stage, bars, is_wanted);
            moment.map_err(too_far)?.ok_or_else(|| Error::internal("The seek was given up."))
        })?;
        self.on_copy = Some((answer, interest));
        Ok(())
    }
}
