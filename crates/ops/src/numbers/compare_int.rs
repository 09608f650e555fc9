use tiller_eval::{Cx, Eval, Operator, Result};

use super::comparison::Comparison;

/// Compares two whole numbers.
#[derive(Operator)]
#[output(IsTrue, "Whether the comparison holds.")]
#[output(ResultValue, "ResultForTrue or ResultForFalse.")]
pub struct CompareInt {
    /// The number on the left.
    value: i32,
    /// The number on the right.
    test_value: i32,
    /// The comparison.
    #[input(default = Comparison::Equal)]
    mode: Comparison,
    /// ResultValue where it holds.
    #[input(default = 1)]
    result_for_true: i32,
    /// ResultValue where it does not.
    result_for_false: i32,
}

impl Eval for CompareInt {
    type Output = (bool, i32);

    fn eval(self, _: &mut Cx) -> Result<(bool, i32)> {
        let holds = self.mode.holds(self.value, self.test_value, self.value == self.test_value);
        Ok((holds, if holds { self.result_for_true } else { self.result_for_false }))
    }
}
