use std::sync::Arc;

use tiller_eval::{Cx, Eval, Operator, Result};

/// A text.
#[derive(Operator)]
#[op(name = "String")]
#[output(Result, "The text.")]
pub struct StringValue {
    /// The text.
    #[input(multiline)]
    input_string: Arc<str>,
}

impl Eval for StringValue {
    type Output = Arc<str>;

    fn eval(self, _: &mut Cx) -> Result<Arc<str>> {
        Ok(self.input_string)
    }
}
