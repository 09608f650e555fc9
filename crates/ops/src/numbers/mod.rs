//! Arithmetic and logic on single numbers.

mod abs;
mod add;
mod add_ints;
mod and;
mod bool_to_float;
mod bool_to_int;
mod boolean;
mod clamp;
mod compare;
mod compare_int;
mod comparison;
mod cos;
mod div;
mod float_to_int;
mod floor;
mod int_to_float;
mod int_value;
mod invert_float;
mod lerp;
mod mod_int;
mod modulo;
mod multiply;
mod multiply_int;
mod not;
mod or;
mod pick_float;
mod pow;
mod random;
mod remap;
mod round;
mod sample_curve;
mod sin;
mod smooth_step;
mod sqrt;
mod sub;
mod value;

use tiller_eval::Library;

const CATEGORY: &str = "numbers";

pub fn register(library: &mut Library) {
    library
        .add::<abs::Abs>(CATEGORY)
        .add::<add::Add>(CATEGORY)
        .add::<add_ints::AddInts>(CATEGORY)
        .add::<and::And>(CATEGORY)
        .add::<bool_to_float::BoolToFloat>(CATEGORY)
        .add::<bool_to_int::BoolToInt>(CATEGORY)
        .add::<boolean::Boolean>(CATEGORY)
        .add::<clamp::Clamp>(CATEGORY)
        .add::<compare::Compare>(CATEGORY)
        .add::<compare_int::CompareInt>(CATEGORY)
        .add::<cos::Cos>(CATEGORY)
        .add::<div::Div>(CATEGORY)
        .add::<float_to_int::FloatToInt>(CATEGORY)
        .add::<floor::Floor>(CATEGORY)
        .add::<int_to_float::IntToFloat>(CATEGORY)
        .add::<int_value::IntValue>(CATEGORY)
        .add::<invert_float::InvertFloat>(CATEGORY)
        .add::<lerp::Lerp>(CATEGORY)
        .add::<mod_int::ModInt>(CATEGORY)
        .add::<modulo::Modulo>(CATEGORY)
        .add::<multiply::Multiply>(CATEGORY)
        .add::<multiply_int::MultiplyInt>(CATEGORY)
        .add::<not::Not>(CATEGORY)
        .add::<or::Or>(CATEGORY)
        .add::<pick_float::PickFloat>(CATEGORY)
        .add::<pow::Pow>(CATEGORY)
        .add::<random::Random>(CATEGORY)
        .add::<remap::Remap>(CATEGORY)
        .add::<round::Round>(CATEGORY)
        .add::<sample_curve::SampleCurve>(CATEGORY)
        .add::<sin::Sin>(CATEGORY)
        .add::<smooth_step::SmoothStep>(CATEGORY)
        .add::<sqrt::Sqrt>(CATEGORY)
        .add::<sub::Sub>(CATEGORY)
        .add::<value::Value>(CATEGORY);
}
