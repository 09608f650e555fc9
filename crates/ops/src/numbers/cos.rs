use tiller_eval::{Cx, Eval, Operator, Result};

/// The cosine of an angle.
#[derive(Operator)]
#[output(Result, "From -1 to 1.")]
pub struct Cos {
    /// The angle.
    #[input(unit = "radians")]
    input: f32,
}

impl Eval for Cos {
    type Output = f32;

    fn eval(self, _: &mut Cx) -> Result<f32> {
        Ok(self.input.cos())
    }
}
