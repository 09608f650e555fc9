use std::sync::Arc;

use tiller_eval::{Cx, Eval, Operator, Result};
use tiller_graph::Curve;

/// Reads a curve at a position.
#[derive(Operator)]
#[output(Result, "Its value there.")]
#[output(CurveOutput, "The curve itself.")]
pub struct SampleCurve {
    /// The curve.
    #[input(default = Arc::new(Curve::ramp()))]
    curve: Arc<Curve>,
    /// Where to read it.
    u: f32,
}

impl Eval for SampleCurve {
    type Output = (f32, Arc<Curve>);

    fn eval(self, _: &mut Cx) -> Result<Self::Output> {
        Ok((self.curve.sample(self.u.into()) as f32, self.curve))
    }
}
