use tiller_eval::{Cx, Eval, Operator, Result};
use tiller_render::{Point, Points};

/// Joins points into one list. It adds no separators, so lines run on from one part to the next.
#[derive(Operator)]
#[output(OutBuffer, "All their points.")]
pub struct CombineBuffers {
    /// The parts, in order.
    input: Vec<Points>,
}

impl Eval for CombineBuffers {
    type Output = Points;

    fn eval(self, cx: &mut Cx) -> Result<Points> {
        let gpu = cx.gpu()?;
        let all = Points::new(gpu, self.input.iter().map(|part| u64::from(part.count())).sum())?;
        gpu.submit(|encoder| {
            let mut offset = 0;
            for part in &self.input {
                let bytes = u64::from(part.count()) * Point::STRIDE;
                encoder.copy_buffer_to_buffer(
                    part.buffer().raw(),
                    0,
                    all.buffer().raw(),
                    offset,
                    bytes,
                );
                offset += bytes;
            }
        })?;
        Ok(all)
    }
}
