use std::sync::Arc;

use tiller_eval::{Choice, Cx, Eval, Operator, Result};

/// Puts a text in upper or lower case.
#[derive(Operator)]
#[output(Result, "The changed text.")]
pub struct ChangeCase {
    /// The text.
    #[input(multiline)]
    input_text: Arc<str>,
    /// The case.
    mode: Case,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Case {
    ToUpperCase,
    ToLowerCase,
}

impl Eval for ChangeCase {
    type Output = Arc<str>;

    fn eval(self, _: &mut Cx) -> Result<Arc<str>> {
        Ok(match self.mode {
            Case::ToUpperCase => self.input_text.to_uppercase().into(),
            Case::ToLowerCase => self.input_text.to_lowercase().into(),
        })
    }
}
