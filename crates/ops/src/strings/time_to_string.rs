use std::sync::Arc;

use tiller_eval::{Cx, Eval, Operator, Result};

/// Writes seconds as minutes, seconds and hundredths: `01:05:25`.
#[derive(Operator)]
#[output(Result, "The text.")]
pub struct TimeToString {
    /// The time.
    #[input(unit = "seconds")]
    input: f32,
}

impl Eval for TimeToString {
    type Output = Arc<str>;

    fn eval(self, _: &mut Cx) -> Result<Arc<str>> {
        // By way of whole milliseconds, so that 0.29, which a float holds as 0.28999, reads 29.
        let hundredths = (f64::from(self.input.abs()) * 1000.0).round() as u64 / 10;
        let sign = if self.input < 0.0 { "-" } else { "" };
        Ok(format!(
            "{sign}{:02}:{:02}:{:02}",
            hundredths / 6000,
            hundredths / 100 % 60,
            hundredths % 100
        )
        .into())
    }
}
