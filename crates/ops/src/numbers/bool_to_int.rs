use tiller_eval::{Cx, Eval, Operator, Result};

/// Picks one of two whole numbers.
#[derive(Operator)]
#[output(Result, "The picked number.")]
pub struct BoolToInt {
    /// Which one.
    bool_value: bool,
    /// The number for false.
    result_for_false: i32,
    /// The number for true.
    #[input(default = 1)]
    result_for_true: i32,
}

impl Eval for BoolToInt {
    type Output = i32;

    fn eval(self, _: &mut Cx) -> Result<i32> {
        Ok(if self.bool_value { self.result_for_true } else { self.result_for_false })
    }
}
