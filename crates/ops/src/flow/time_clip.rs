use tiller_eval::{Change, Cx, Eval, Lazy, Operator, Result, Variable};
use tiller_render::Command;

/// Draws commands only during its clip on the timeline, at the time that the clip maps to. The float variable
/// `_normalizedTime` runs from 0 to 1 through the clip.
#[derive(Operator)]
#[op(time_clip)]
#[output(Output, "The commands, in order.")]
pub struct TimeClip {
    /// What to draw.
    command: Vec<Lazy<Command>>,
}

impl Eval for TimeClip {
    type Output = Command;

    fn eval(self, cx: &mut Cx) -> Result<Command> {
        let progress =
            Change::Variable("_normalizedTime".into(), Variable::Float(cx.clip_progress() as f32));
        let commands =
            cx.pull_all(self.command.iter().map(|command| (command, [progress.clone()])))?;
        Ok(Command::sequence(commands.into_iter().flatten().collect()))
    }
}
