//! Keyframes, time clips and tempo.

use serde_json::Value;

choices! {
    /// How a curve passes through a key.
    pub enum Interpolation { Linear, Constant, Smooth, Cubic, Horizontal, Tangent }

    /// What a curve does outside its keys.
    pub enum Extrapolation { Constant, Cycle, CycleWithOffset, Oscillate }
}

params! {
    /// Animates an input: adds a key, or changes the one at that time.
    pub struct SetKeyframe {
        /// The operator's id or custom name.
        pub child_id: String,
        /// The input's name, in any case.
        pub input_name: Option<String>,
        /// The input's id, in place of its name.
        pub input_id: Option<String>,
        /// The key's time in seconds.
        pub time_in_secs: Option<f64>,
        /// The key's time in bars, in place of seconds.
        pub time_in_bars: Option<f64>,
        /// Only this component of a vector, from 0. Default: all.
        pub component: Option<usize>,
        /// The value at that time, as for `setInput`; one number with `component`.
        pub value: Value,
        /// How the curve enters and leaves the key. Default: as it was; a new key is `Linear`, or `Constant` on a
        /// boolean or an enum.
        pub interpolation: Option<Interpolation>,
        /// How the curve enters the key, if that differs.
        pub in_interpolation: Option<Interpolation>,
        /// With `Tangent`: the angle in radians at which the curve enters. Its tangent is the slope per bar.
        pub in_tangent_angle: Option<f64>,
        /// With `Tangent`: the angle at which the curve leaves.
        pub out_tangent_angle: Option<f64>,
        /// The symbol to edit. Default: the one in focus.
        pub composition_id: Option<String>,
    }

    /// Removes a key. Removing the last one ends the animation.
    pub struct RemoveKeyframe {
        /// The operator's id or custom name.
        pub child_id: String,
        /// The input's name, in any case.
        pub input_name: Option<String>,
        /// The input's id, in place of its name.
        pub input_id: Option<String>,
        /// The key's time in seconds.
        pub time_in_secs: Option<f64>,
        /// The key's time in bars, in place of seconds.
        pub time_in_bars: Option<f64>,
        /// Only this component of a vector, from 0. Default: all.
        pub component: Option<usize>,
        /// The symbol to edit. Default: the one in focus.
        pub composition_id: Option<String>,
    }

    /// Moves a key in time, replacing any key that is already there.
    pub struct MoveKeyframe {
        /// The operator's id or custom name.
        pub child_id: String,
        /// The input's name, in any case.
        pub input_name: Option<String>,
        /// The input's id, in place of its name.
        pub input_id: Option<String>,
        /// The key's time in seconds.
        pub time_in_secs: Option<f64>,
        /// The key's time in bars, in place of seconds.
        pub time_in_bars: Option<f64>,
        /// Only this component of a vector, from 0. Default: all.
        pub component: Option<usize>,
        /// Its new time in seconds.
        pub to_time_in_secs: Option<f64>,
        /// Its new time in bars, in place of seconds.
        pub to_time_in_bars: Option<f64>,
        /// The symbol to edit. Default: the one in focus.
        pub composition_id: Option<String>,
    }

    /// Sets what an animation does before its first key and after its last.
    pub struct SetExtrapolation {
        /// The operator's id or custom name.
        pub child_id: String,
        /// The input's name, in any case.
        pub input_name: Option<String>,
        /// The input's id, in place of its name.
        pub input_id: Option<String>,
        /// Before the first key. Default: unchanged.
        pub pre_curve: Option<Extrapolation>,
        /// After the last key. Default: unchanged.
        pub post_curve: Option<Extrapolation>,
        /// The symbol to edit. Default: the one in focus.
        pub composition_id: Option<String>,
    }

    /// Sets when a time clip runs and which time it passes upstream. What is left out stays as it is.
    pub struct SetTimeClip {
        /// The operator's id or custom name.
        pub child_id: String,
        /// When it starts. For a new clip the default is 0.
        pub start_in_bars: Option<f64>,
        /// When it ends. A new clip needs it.
        pub end_in_bars: Option<f64>,
        /// The time upstream at its start. For a new clip the default is its start.
        pub source_start_in_bars: Option<f64>,
        /// The time upstream at its end. For a new clip the default is its end.
        pub source_end_in_bars: Option<f64>,
        /// Its row in the timeline.
        pub layer_index: Option<i32>,
        /// The symbol to edit. Default: the one in focus.
        pub composition_id: Option<String>,
    }

    /// Sets the project's tempo. Keys and clips are kept in bars, so they follow it.
    pub struct SetBpm {
        /// Beats per minute; a bar has four.
        pub bpm: f64,
    }
}

results! {
    /// An input after a change to its keys.
    pub struct KeyedInput {
        /// The input's name as declared.
        pub input: String,
        /// The key's time in bars, as stored.
        pub time_in_bars: f64,
    }

    /// A key of one component of an input.
    pub struct Keyframe {
        /// The component of a vector; absent for the first.
        #[optional]
        pub component: usize,
        /// Its time in bars.
        pub time_in_bars: f64,
        /// Its time in seconds.
        pub time_in_secs: f64,
        /// The component's value.
        pub value: f64,
        /// How the curve leaves it.
        pub interpolation: Interpolation,
        /// How the curve enters it, if that differs.
        pub in_interpolation: Option<Interpolation>,
        /// The angle at which the curve enters, in radians.
        #[optional]
        pub in_tangent_angle: f64,
        /// The angle at which the curve leaves, in radians.
        #[optional]
        pub out_tangent_angle: f64,
    }

    /// When a time clip runs.
    pub struct TimeClip {
        /// When it starts.
        pub start_in_bars: f64,
        /// When it ends.
        pub end_in_bars: f64,
        /// The time upstream at its start.
        pub source_start_in_bars: f64,
        /// The time upstream at its end.
        pub source_end_in_bars: f64,
        /// Its row in the timeline.
        pub layer_index: i32,
    }
}
