use std::sync::Arc;

use tiller_eval::{Cx, Eval, Operator, Result};

use super::length::check_length;

/// Joins texts, up to 16 MiB in all.
#[derive(Operator)]
#[output(Result, "The joined text.")]
pub struct CombineStrings {
    /// The texts, in wire order.
    input: Vec<Arc<str>>,
    /// Goes between them. A typed `\n` is a line break.
    separator: Arc<str>,
}

impl Eval for CombineStrings {
    type Output = Arc<str>;

    fn eval(self, _: &mut Cx) -> Result<Arc<str>> {
        let separator = self.separator.replace("\\n", "\n");
        check_length("Input", self.input.iter().map(|text| text.len() + separator.len()).sum())?;
        Ok(self.input.join(&separator).into())
    }
}
