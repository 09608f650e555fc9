//! Reading gradients and curves.

use serde_json::Value as Json;

use super::decode::{Decoded, Decoder, Fields, boolean, double, expected, float, items};
use super::{Origin, member};
use crate::{
    Curve, Extrapolation, Gradient, GradientInterpolation, GradientStep, Handle, Interpolation, Key,
};

/// The JSON keys of one side of a keyframe: the current ones, then those of TiXL before 4.2.
pub(super) struct Side {
    pub interpolation: &'static str,
    pub angle: &'static str,
    pub tension: &'static str,
    old_type: &'static str,
    old_mode: &'static str,
}

pub(super) const IN: Side = Side {
    interpolation: "InInterpolation",
    angle: "InTangentAngle",
    tension: "TensionIn",
    old_type: "InType",
    old_mode: "InEditMode",
};
pub(super) const OUT: Side = Side {
    interpolation: "OutInterpolation",
    angle: "OutTangentAngle",
    tension: "TensionOut",
    old_type: "OutType",
    old_mode: "OutEditMode",
};

#[rustfmt::skip]
const KEY_FIELDS: [&str; 15] = [
    "Time", "Value", "Interpolation", "Weighted", "BrokenTangents",
    IN.interpolation, IN.angle, IN.tension, IN.old_type, IN.old_mode,
    OUT.interpolation, OUT.angle, OUT.tension, OUT.old_type, OUT.old_mode,
];

impl Decoder {
    pub fn gradient(self, json: &Json) -> Decoded<Gradient> {
        let fields = self.fields(self.unwrapped(json, "Gradient")?, &["Interpolation", "Steps"])?;
        let step = |json: &Json| {
            let fields = self.fields(json, &["NormalizedPosition", "Color", "Id"])?;
            let color = fields.required("Color", |color| self.vector4(color))?;
            Ok(GradientStep { position: fields.required("NormalizedPosition", float)?, color })
        };
        let interpolation =
            named(&fields, "Interpolation", &GradientInterpolation::NAMES)?.unwrap_or_default();
        Ok(Gradient::new(interpolation, fields.required("Steps", |steps| items(steps, step))?))
    }

    pub fn curve(self, json: &Json) -> Decoded<Curve> {
        let json = self.unwrapped(json, "Curve")?;
        if json.is_null() {
            return Ok(Curve::ramp());
        }
        let fields = self.fields(json, &["PreCurve", "PostCurve", "Keys"])?;
        let keys = fields.optional("Keys", |keys| items(keys, |key| self.key(key)))?;
        let mut curve = keys.map_or_else(Curve::ramp, Curve::new);
        curve.pre = named(&fields, "PreCurve", &Extrapolation::NAMES)?.unwrap_or_default();
        curve.post = named(&fields, "PostCurve", &Extrapolation::NAMES)?.unwrap_or_default();
        Ok(curve)
    }

    fn unwrapped<'a>(self, json: &'a Json, wrapper: &str) -> Decoded<&'a Json> {
        json.get(wrapper).map_or(Ok(json), |inner| self.fields(json, &[wrapper]).map(|_| inner))
    }

    fn key(self, json: &Json) -> Decoded<Key> {
        let fields = self.fields(json, &KEY_FIELDS)?;
        Ok(Key {
            time: fields.required("Time", double)?,
            value: fields.required("Value", double)?,
            incoming: self.handle(&fields, &IN)?,
            outgoing: self.handle(&fields, &OUT)?,
            weighted: fields.optional("Weighted", boolean)?.unwrap_or(false),
            broken_tangents: fields.optional("BrokenTangents", boolean)?.unwrap_or(false),
        })
    }

    fn handle(self, fields: &Fields, side: &Side) -> Decoded<Handle> {
        use Interpolation::{Constant, Linear, Tangent};
        const OLD_TYPES: [(&str, Interpolation); 3] =
            [("Constant", Constant), ("Linear", Linear), ("Spline", Tangent)];
        let interpolation = |key| named(fields, key, &Interpolation::NAMES);
        let old = match (named(fields, side.old_type, &OLD_TYPES)?, interpolation(side.old_mode)?) {
            // A spline follows its stored angles whatever its edit mode, which these two would not.
            (Some(Tangent), Some(Constant | Linear)) => Some(Tangent),
            (Some(Tangent) | None, Some(mode)) => Some(mode),
            (old_type, _) => old_type,
        };
        let current = interpolation(side.interpolation)?.or(interpolation("Interpolation")?);
        Ok(Handle {
            interpolation: current.or(old).unwrap_or_default(),
            angle: fields
                .optional(side.angle, double)?
                .or((self.origin == Origin::Tixl).then_some(0.0)),
            tension: fields.optional(side.tension, double)?.unwrap_or(1.0),
        })
    }
}

fn named<T: Copy>(fields: &Fields, key: &str, members: &[(&str, T)]) -> Decoded<Option<T>> {
    fields.optional(key, |json| {
        member("", members, json.as_str().ok_or_else(|| expected("a name", json))?)
    })
}
