use tiller_eval::{Change, Choice, Cx, Eval, Lazy, Operator, Result};
use tiller_render::Command;

/// Draws a command at another time.
#[derive(Operator)]
#[output(Result, "The command at that time.")]
pub struct SetTime {
    /// What to draw.
    sub_tree: Lazy<Command>,
    /// The time, or the shift.
    #[input(unit = "bars")]
    new_time: f32,
    /// Absolute sets the time and the others shift it. With no SubTree, GlobalAbsolute sets it for the commands
    /// after this one.
    offset_mode: Mode,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Mode {
    Absolute,
    Relative,
    GlobalAbsolute,
}

impl Eval for SetTime {
    type Output = Command;

    fn eval(self, cx: &mut Cx) -> Result<Command> {
        let new_time = f64::from(self.new_time);
        if self.offset_mode == Mode::GlobalAbsolute && !self.sub_tree.is_wired() {
            cx.leave(Change::Time(new_time));
            return Ok(Command::default());
        }
        let time = if self.offset_mode == Mode::Absolute { new_time } else { cx.time() + new_time };
        Ok(cx.pull(&self.sub_tree, [Change::Time(time)])?.unwrap_or_default())
    }
}
