#import math
#import noise
#import scatter

/// Where the point `index` at `position` reads the noise.
fn noise_place(position: vec3f, index: u32, variation: f32, phase: f32, frequency: f32) -> vec3f {
    return (0.9 * position + variation * signed_random(index, 0u).xyz + phase * vec3f(1.0, -1.0, 0.0)) * frequency;
}

/// The direction of a swirling flow.
fn swirl(place: vec3f) -> vec3f {
    return normalize_or(curl_noise(place), vec3f());
}
