use std::sync::Arc;

use tiller_eval::{Cx, Eval, Lazy, Operator, Result, Variable};
use tiller_render::Command;

use super::variable::set_variable;

/// Sets a float variable for what is wired in, or with nothing wired for the commands after it.
#[derive(Operator)]
#[output(Output, "The command that is wired in.")]
pub struct SetFloatVar {
    /// The value.
    float_value: f32,
    /// The name to read it by.
    #[input(default = "f")]
    variable_name: Arc<str>,
    /// What sees the variable.
    sub_graph: Lazy<Command>,
    /// Leaves it set for the commands after this one as well. The name is TiXL's, where it also works back to
    /// front.
    clear_after_execution: bool,
}

impl Eval for SetFloatVar {
    type Output = Command;

    fn eval(self, cx: &mut Cx) -> Result<Command> {
        set_variable(
            cx,
            self.variable_name,
            Variable::Float(self.float_value),
            &self.sub_graph,
            self.clear_after_execution,
        )
    }
}
