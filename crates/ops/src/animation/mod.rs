//! Numbers that move in time, and those that remember earlier frames.

mod anim_value;
mod anim_value_old;
mod anim_vec2;
mod anim_vec3;
mod clock;
mod count_int;
mod counter;
mod damp;
mod ease;
mod easing;
mod has_time_changed;
mod has_value_decreased;
mod has_value_increased;
mod once;
mod oscillate_vec3;
mod perlin_noise;
mod perlin_noise2;
mod perlin_noise3;
mod time;
mod time_old;
mod trigger;
mod trigger_anim;
mod wave;

use tiller_eval::Library;

pub use clock::time_or;

const CATEGORY: &str = "animation";

pub fn register(library: &mut Library) {
    library
        .add::<anim_value::AnimValue>(CATEGORY)
        .add::<anim_value_old::AnimValueOld>(CATEGORY)
        .add::<anim_vec2::AnimVec2>(CATEGORY)
        .add::<anim_vec3::AnimVec3>(CATEGORY)
        .add::<count_int::CountInt>(CATEGORY)
        .add::<counter::Counter>(CATEGORY)
        .add::<damp::Damp>(CATEGORY)
        .add::<ease::Ease>(CATEGORY)
        .add::<has_time_changed::HasTimeChanged>(CATEGORY)
        .add::<has_value_decreased::HasValueDecreased>(CATEGORY)
        .add::<has_value_increased::HasValueIncreased>(CATEGORY)
        .add::<once::Once>(CATEGORY)
        .add::<oscillate_vec3::OscillateVec3>(CATEGORY)
        .add::<perlin_noise::PerlinNoise>(CATEGORY)
        .add::<perlin_noise2::PerlinNoise2>(CATEGORY)
        .add::<perlin_noise3::PerlinNoise3>(CATEGORY)
        .add::<time::Time>(CATEGORY)
        .add::<time_old::TimeOld>(CATEGORY)
        .add::<trigger::Trigger>(CATEGORY)
        .add::<trigger_anim::TriggerAnim>(CATEGORY);
}
