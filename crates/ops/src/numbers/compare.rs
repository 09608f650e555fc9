use tiller_eval::{Cx, Eval, Operator, Result};

use super::comparison::Comparison;

/// Compares two numbers.
#[derive(Operator)]
#[output(IsTrue, "Whether the comparison holds.")]
pub struct Compare {
    /// The number on the left.
    value: f32,
    /// The number on the right.
    test_value: f32,
    /// The comparison.
    #[input(default = Comparison::Equal)]
    mode: Comparison,
    /// Numbers closer than this are equal.
    #[input(default = 0.001)]
    precision: f32,
}

impl Eval for Compare {
    type Output = bool;

    fn eval(self, _: &mut Cx) -> Result<bool> {
        let is_equal = (self.value - self.test_value).abs() < self.precision;
        Ok(self.mode.holds(self.value, self.test_value, is_equal))
    }
}
