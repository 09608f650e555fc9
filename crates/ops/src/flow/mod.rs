//! What runs, how often, and under which time and variables.

mod execute;
mod get_float_var;
mod get_int_var;
mod repeat;
mod requested_resolution;
mod set_float_var;
mod set_int_var;
mod set_time;
mod switch;
mod time_clip;
mod variable;

use tiller_eval::Library;

const CATEGORY: &str = "flow";

pub fn register(library: &mut Library) {
    library
        .add::<execute::Execute>(CATEGORY)
        .add::<get_float_var::GetFloatVar>(CATEGORY)
        .add::<get_int_var::GetIntVar>(CATEGORY)
        .add::<repeat::Loop>(CATEGORY)
        .add::<requested_resolution::RequestedResolution>(CATEGORY)
        .add::<set_float_var::SetFloatVar>(CATEGORY)
        .add::<set_int_var::SetIntVar>(CATEGORY)
        .add::<set_time::SetTime>(CATEGORY)
        .add::<switch::Switch>(CATEGORY)
        .add::<time_clip::TimeClip>(CATEGORY);
}
