//! Evaluating an output, and making a picture of it. The window, screenshots and inspection all come through here.

use std::task::{Poll, ready};

use glam::UVec2;
use tiller_eval::{Data, Moment, Seeker, Stage, Target, View};
use tiller_protocol::{Error, ErrorCode};
use tiller_render::{
    Camera, Capture, Command, DrawState, DrawStats, Picture, Readback, Subject, limits,
};

use crate::error::not_drawn;
use crate::instance::makes_picture;
use crate::seeking::Seeking;
use crate::{Engine, Instance, Result};

/// An output and how to see it. Looking changes nothing in the editor.
pub struct Look {
    /// The output.
    pub target: Target,
    /// The size that the graph is asked for, with the camera and the rest of how a picture is taken.
    pub capture: Capture,
    /// The sides that the caller insists on. A texture keeps its own size, or with one of them its own shape.
    pub sides: [Option<u32>; 2],
    /// A time other than now, in bars.
    pub bars: Option<f64>,
    seek: Option<(Seeking, Seeker)>,
}

impl Look {
    /// At the present time, through the default camera.
    pub fn new(target: Target, size: UVec2) -> Self {
        Self { target, capture: Capture::new(size), sides: [None; 2], bars: None, seek: None }
    }
}

/// `natural` with the sides that are given. One alone keeps the shape.
pub fn resized(natural: UVec2, sides: [Option<u32>; 2]) -> UVec2 {
    let scaled = |side: u32, by: u32, over: u32| {
        (f64::from(side) * f64::from(by) / f64::from(over)).round() as u32
    };
    match sides {
        [Some(width), Some(height)] => UVec2::new(width, height),
        [Some(width), None] => UVec2::new(width, scaled(width, natural.y, natural.x).max(1)),
        [None, Some(height)] => UVec2::new(scaled(height, natural.x, natural.y).max(1), height),
        [None, None] => natural,
    }
}

/// What can be drawn of a result. No result draws nothing, on the background.
pub(crate) fn subject(data: Data) -> Subject {
    match data {
        Data::Command(command) => Subject::Command(command),
        Data::Texture(texture) => Subject::Texture(texture),
        Data::Mesh(mesh) => Subject::Mesh(mesh),
        Data::Scene(scene) => Subject::Scene(scene),
        Data::Points(points) => Subject::Command(tiller_ops::plain_dots(points)),
        _ => Subject::Command(Command::default()),
    }
}

pub(crate) fn draw_state(camera: Camera) -> DrawState {
    let mut state = DrawState::default();
    state.space.camera = camera;
    state
}

impl Engine {
    /// A look at `target` as the output view would take it: at its size, and if it shows that output through its camera.
    pub fn look_at(&self, target: Target) -> Look {
        let mut look = Look::new(target, self.output_size);
        if let Some(session) =
            self.session.as_ref().filter(|session| session.shown().as_ref() == Some(&look.target))
        {
            look.capture.camera = session.output_view().orbit.camera();
        }
        look
    }

    /// The picture that a request's common parameters ask for.
    pub(crate) fn requested_look(
        &mut self,
        (path, child): (Option<&[String]>, Option<&str>),
        sides: [Option<u32>; 2],
        seconds: Option<f64>,
    ) -> Result<Look> {
        let session =
            self.session().map_err(|error| Error::new(ErrorCode::NoOutput, error.detail))?;
        let mut look = self.look_at(session.locate_output(path, child)?);
        (look.capture.size, look.sides) = (self.checked_size(sides)?, sides);
        look.bars = self.bars_from(("timeInBars", None), ("timeInSecs", seconds))?;
        self.require_picture(&look.target)?;
        self.count_updates_afresh();
        Ok(look)
    }

    /// The output's size with the sides that a request gives.
    pub(crate) fn checked_size(&self, sides: [Option<u32>; 2]) -> Result<UVec2> {
        let size = resized(self.output_size, sides);
        limits::check_size(size)
            .map_err(|error| Error::invalid_param(format!("'width' and 'height': {error}.")))?;
        Ok(size)
    }

    /// Refuses an output whose type has no picture.
    fn require_picture(&self, target: &Target) -> Result<()> {
        let signature = Instance::from(target).signature(self.session()?.world());
        let output =
            signature.and_then(|signature| Some((signature, signature.output(target.output)?)));
        match output.filter(|(_, output)| {
            !makes_picture(output.ty) && output.ty != tiller_graph::Type::Unknown
        }) {
            Some((signature, output)) => Err(Error::new(
                ErrorCode::NoOutput,
                format!(
                    "{} gives a {}, which is no picture. Read it with 'getOutput'.",
                    signature.name, output.ty
                ),
            )),
            None => Ok(()),
        }
    }

    /// The output's value. While it is pending (a file loads, or state is simulated), call it again in a later turn.
    pub fn evaluate(&mut self, look: &mut Look) -> Poll<Result<Data>> {
        let data = self.pull(look);
        self.note_draws();
        data
    }

    /// What `getUpdateStats` counts starts again with each frame and each request to see something.
    pub(crate) fn count_updates_afresh(&mut self) {
        if let Some(session) = &mut self.session {
            session.evaluator.reset_counts();
        }
    }

    /// Takes what was drawn since the last call, if anything was, for the last picture.
    pub(crate) fn note_draws(&mut self) {
        self.draw_stats = DrawStats::take().unwrap_or(self.draw_stats);
    }

    fn pull(&mut self, look: &mut Look) -> Poll<Result<Data>> {
        ready!(self.recover());
        let moment = ready!(self.moment_of(look))?;
        self.note_draws();
        let view = View {
            moment: &moment,
            resolution: look.capture.size,
            draw: draw_state(look.capture.camera),
        };
        let (evaluator, world) = self.session_mut()?.evaluation();
        let data = ready!(evaluator.pull(world, &look.target, &view));
        if let Some((_, seeker)) = look.seek.take() {
            self.clock.spare_seeker = seeker;
        }
        Poll::Ready(Ok(data))
    }

    /// Evaluates and starts drawing. Wait for the pixels on another thread, as with [`in_background`](Self::in_background).
    pub fn picture(&mut self, look: &mut Look) -> Poll<Result<Readback<Picture>>> {
        let subject = subject(ready!(self.pull(look))?);
        (self.has_undrawn_frame, self.pacing.unawaited) = (false, 0);
        let mut capture = look.capture;
        if let Subject::Texture(texture) = &subject {
            capture.size = resized(texture.size(), look.sides);
        }
        let started = self.gpu.get().and_then(|gpu| capture.start(gpu, &subject));
        self.note_draws();

        Poll::Ready(started.map_err(not_drawn))
    }

    /// Evaluates what the view shows, so that statuses and the log are up to date. It draws nothing.
    pub(crate) fn settle(&mut self) -> Poll<Result<()>> {
        match self.session.as_ref().and_then(|session| session.shown()) {
            Some(target) => self.evaluate(&mut self.look_at(target)).map_ok(drop),
            None => Poll::Ready(Ok(())),
        }
    }

    fn moment_of(&mut self, look: &mut Look) -> Poll<Result<Moment>> {
        let Some(bars) = look.bars else { return Poll::Ready(Ok(self.clock.moment.clone())) };
        let (seeking, seeker) = look.seek.get_or_insert_with(|| {
            (Seeking::to(bars), std::mem::take(&mut self.clock.spare_seeker))
        });
        seeking.work(self, seeker, &Stage::showing(&look.target, look.capture.size))
    }
}
