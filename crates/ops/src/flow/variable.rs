use std::sync::Arc;

use tiller_eval::{Change, Cx, Lazy, Result, Variable};
use tiller_render::Command;

/// Pulls `inner` with a variable set. The variable outlasts it if it `stays`, or if nothing is wired to use it.
pub fn set_variable(
    cx: &mut Cx,
    name: Arc<str>,
    value: Variable,
    inner: &Lazy<Command>,
    stays: bool,
) -> Result<Command> {
    let change = Change::Variable(name, value);
    if stays || !inner.is_wired() {
        cx.leave(change.clone());
    }
    Ok(cx.pull(inner, [change])?.unwrap_or_default())
}
