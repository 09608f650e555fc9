use std::sync::Arc;

use tiller_eval::{Cx, Eval, Lazy, Operator, Result};

use crate::math::pick;

/// Picks one of several texts, and evaluates only that one.
#[derive(Operator)]
#[output(Selected, "The picked text, empty if there is none.")]
pub struct PickString {
    /// The texts to pick from.
    input: Vec<Lazy<Arc<str>>>,
    /// Which one, from 0. It wraps around.
    index: i32,
}

impl Eval for PickString {
    type Output = Arc<str>;

    fn eval(self, cx: &mut Cx) -> Result<Arc<str>> {
        let Some(picked) = pick(&self.input, self.index) else { return Ok(Arc::default()) };
        Ok(cx.pull(picked, [])?.unwrap_or_default())
    }
}
