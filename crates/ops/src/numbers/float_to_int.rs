use tiller_eval::{Cx, Eval, Operator, Result};

/// Cuts the fraction off a number.
#[derive(Operator)]
#[output(Integer, "Its whole part.")]
pub struct FloatToInt {
    /// The number.
    float_value: f32,
}

impl Eval for FloatToInt {
    type Output = i32;

    fn eval(self, _: &mut Cx) -> Result<i32> {
        Ok(self.float_value as i32)
    }
}
