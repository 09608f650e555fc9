use std::sync::Arc;

use tiller_eval::{Change, Cx, Eval, Halt, Lazy, Operator, Result, Variable};
use tiller_render::Command;

/// Draws a command many times, with variables that tell the passes apart. They stay set for the commands after it.
#[derive(Operator)]
#[output(Output, "The commands, in order.")]
pub struct Loop {
    /// What to draw in each pass.
    command: Lazy<Command>,
    /// The number of passes, at most 100,000.
    #[input(default = 1, range = 0..=100)]
    count: i32,
    /// The int and float variable that counts the passes from 0.
    #[input(default = "i")]
    index_variable: Arc<str>,
    /// The float variable that runs from 0 to 1 over the passes.
    #[input(default = "f")]
    progress_variable: Arc<str>,
}

impl Eval for Loop {
    type Output = Command;

    fn eval(self, cx: &mut Cx) -> Result<Command> {
        if self.count > MAX_PASSES {
            return Err(Halt::invalid(
                "Count",
                format!("a loop has at most {MAX_PASSES} passes, not {}", self.count),
            ));
        }
        let variables = |index: i32| {
            [
                Change::Variable(self.index_variable.clone(), Variable::Int(index)),
                Change::Variable(self.index_variable.clone(), Variable::Float(index as f32)),
                Change::Variable(
                    self.progress_variable.clone(),
                    Variable::Float(index as f32 / (self.count - 1).max(1) as f32),
                ),
            ]
        };
        if self.count > 0 {
            variables(self.count - 1).into_iter().for_each(|change| cx.leave(change));
        }
        let passes = cx.pull_all((0..self.count).map(|index| (&self.command, variables(index))))?;
        Ok(Command::sequence(passes.into_iter().flatten().collect()))
    }
}

const MAX_PASSES: i32 = 100_000;
