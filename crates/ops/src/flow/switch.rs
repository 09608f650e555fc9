use tiller_eval::{Cx, Eval, Lazy, Operator, Result};
use tiller_render::Command;

use crate::math::pick;

/// Draws one of several commands, and evaluates only that one.
#[derive(Operator)]
#[output(Output, "The picked command.")]
#[output(Count, "How many commands are wired.")]
pub struct Switch {
    /// The commands to pick from.
    commands: Vec<Lazy<Command>>,
    /// Which one, from 0. It wraps around, but -1 is none and -2 is all.
    index: i32,
}

impl Eval for Switch {
    type Output = (Command, i32);

    fn eval(self, cx: &mut Cx) -> Result<Self::Output> {
        let picked = match self.index {
            -1 => &[],
            -2 => &self.commands[..],
            index => pick(&self.commands, index).map_or(&[][..], std::slice::from_ref),
        };
        Ok((cx.draw_with(&[], picked)?, self.commands.len() as i32))
    }
}
