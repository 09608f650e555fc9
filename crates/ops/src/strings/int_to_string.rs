use std::sync::Arc;

use tiller_eval::{Cx, Eval, Operator, Result};

use super::number_format::format_or_warn;

/// Writes a whole number as text.
#[derive(Operator)]
#[output(Output, "The text.")]
pub struct IntToString {
    /// The number.
    value: i32,
    /// A .NET format such as `{0:0.00}`, `{0:N0} points` or `{0,6:F1}`.
    #[input(default = "{0:0}")]
    format: Arc<str>,
}

impl Eval for IntToString {
    type Output = Arc<str>;

    fn eval(self, cx: &mut Cx) -> Result<Arc<str>> {
        Ok(format_or_warn(cx, &self.format, &self.value.to_string()))
    }
}
