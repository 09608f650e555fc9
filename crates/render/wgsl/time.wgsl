//! The clock. An operator that reads it is evaluated again whenever time moves.

struct Time {
    seconds: f32,
    bars: f32,
}

@group(3) @binding(0) var<uniform> time: Time;
