use std::sync::Arc;

use tiller_eval::{Cx, Eval, Lazy, Operator, Result, Variable};
use tiller_render::Command;

use super::variable::set_variable;

/// Sets an int variable for what is wired in, or with nothing wired for the commands after it.
#[derive(Operator)]
#[output(Output, "The command that is wired in.")]
pub struct SetIntVar {
    /// What sees the variable.
    sub_graph: Lazy<Command>,
    /// The name to read it by.
    #[input(default = "i")]
    variable_name: Arc<str>,
    /// The value.
    value: i32,
    /// Leaves it set for the commands after this one as well. The name is TiXL's, where it also works back to
    /// front.
    clear_after_execution: bool,
}

impl Eval for SetIntVar {
    type Output = Command;

    fn eval(self, cx: &mut Cx) -> Result<Command> {
        set_variable(
            cx,
            self.variable_name,
            Variable::Int(self.value),
            &self.sub_graph,
            self.clear_after_execution,
        )
    }
}
