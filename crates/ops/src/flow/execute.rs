use tiller_eval::{Cx, Eval, Lazy, Operator, Result};
use tiller_render::Command;

/// Draws commands in wire order, later ones on top.
#[derive(Operator)]
#[output(Output, "The commands, in order.")]
pub struct Execute {
    /// What to draw.
    command: Vec<Lazy<Command>>,
    /// Off, nothing is evaluated or drawn.
    #[input(default = true)]
    is_enabled: bool,
}

impl Eval for Execute {
    type Output = Command;

    fn eval(self, cx: &mut Cx) -> Result<Command> {
        if self.is_enabled { cx.draw_with(&[], &self.command) } else { Ok(Command::default()) }
    }
}
