//! Running a shader for each point of a new list.

use tiller_eval::Result;
use tiller_render::shader::{Bindings, Shader};
use tiller_render::{Gpu, Points};

/// [`Bindings`] that give an operator's fields to the uniforms of the same names. Switches and choices go `as i32`.
macro_rules! uniforms {
    ($operator:ident: $($field:ident $(as $number:ty)?),+) => {
        tiller_render::shader::Bindings::new()
            $(.value(stringify!($field), $operator.$field $(as $number)?))+
    };
}
pub(crate) use uniforms;

/// The `count` points that a shader which imports `kernel.wgsl` makes.
pub fn compute_points(
    gpu: &Gpu,
    shader: &Shader,
    count: u64,
    bindings: Bindings,
) -> Result<Points> {
    if count == 0 {
        return Ok(Points::with_data(gpu, &[])?);
    }
    let points = Points::new(gpu, count)?;
    shader.dispatch(gpu, points.count(), &bindings.buffer("result", points.buffer()))?;
    Ok(points)
}
