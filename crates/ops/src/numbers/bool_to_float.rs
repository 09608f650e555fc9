use tiller_eval::{Cx, Eval, Operator, Result};

/// Picks one of two numbers.
#[derive(Operator)]
#[output(Result, "The picked number.")]
pub struct BoolToFloat {
    /// Which one.
    bool_value: bool,
    /// The number for false.
    for_false: f32,
    /// The number for true.
    #[input(default = 1.0)]
    for_true: f32,
}

impl Eval for BoolToFloat {
    type Output = f32;

    fn eval(self, _: &mut Cx) -> Result<f32> {
        Ok(if self.bool_value { self.for_true } else { self.for_false })
    }
}
