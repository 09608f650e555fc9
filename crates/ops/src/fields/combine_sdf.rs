use std::sync::Arc;

use glam::Vec4;
use tiller_eval::{Choice, Cx, Eval, Halt, Operator, Result};

use super::field::{Field, FieldBuilder};

/// Joins, cuts or intersects fields, in wire order. Their colours blend too.
#[derive(Operator)]
#[op(name = "CombineSDF")]
#[output(Result, "The field.")]
pub struct CombineSdf {
    /// The fields. Each later one acts on all before it.
    input_fields: Vec<Arc<Field>>,
    /// The size of the rounding, chamfer, pipe or groove where they meet.
    k: f32,
    /// How they combine. Pipe leaves only the seam, and Engrave cuts a groove along it.
    #[input(default = Method::UnionRound)]
    combine_method: Method,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Method {
    Union,
    UnionSoft,
    UnionRound,
    UnionChamfer,
    UnionSmooth,
    CutOut,
    CutOutRound,
    CutOutChamfer,
    Intersect,
    IntersectRound,
    IntersectChamfer,
    Pipe,
    Engrave,
}

impl Eval for CombineSdf {
    type Output = Arc<Field>;

    fn eval(self, _: &mut Cx) -> Result<Arc<Field>> {
        let Some((first, others)) = self.input_fields.split_first() else {
            return Err(Halt::unwired("InputFields"));
        };
        let combine = format!(
            "found = combined(all, found, {}, k); all = found;",
            self.combine_method.distance()
        );
        let mut builder = FieldBuilder::default()
            .field(first)?
            .code("var all = found; let k = value(0).x;", &[Vec4::splat(self.k)])?;
        for other in others {
            builder = builder.field(other)?.code(
                &format!("{{ let a = all.distance; let b = found.distance; {combine} }}"),
                &[],
            )?;
        }
        let adds = self.combine_method as i32 <= Method::UnionSmooth as i32;
        builder.finish(
            self.input_fields
                .iter()
                .take(if adds { usize::MAX } else { 1 })
                .flat_map(|field| field.corners()),
        )
    }
}

impl Method {
    /// The combined distance, from `a` before, the next field's `b`, and `k`.
    fn distance(self) -> &'static str {
        match self {
            Self::Union => "min(a, b)",
            Self::UnionSoft | Self::UnionSmooth => "smooth_union(a, b, k)",
            Self::UnionRound => "round_union(a, b, k)",
            Self::UnionChamfer => "chamfer_union(a, b, k)",
            Self::CutOut => "max(a, -b)",
            Self::CutOutRound => "-round_union(-a, b, k)",
            Self::CutOutChamfer => "-chamfer_union(-a, b, k)",
            Self::Intersect => "max(a, b)",
            Self::IntersectRound => "-round_union(-a, -b, k)",
            Self::IntersectChamfer => "-chamfer_union(-a, -b, k)",
            Self::Pipe => "length(vec2f(a, b)) - k",
            Self::Engrave => "max(a, (a + k - abs(b)) * sqrt(0.5))",
        }
    }
}
