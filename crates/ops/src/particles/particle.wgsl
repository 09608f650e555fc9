// The particles that this frame is making.

#import point

struct Motion {
    velocity: vec3f,
    /// In seconds.
    age: f32,
}

@group(1) @binding(0) var<storage, read_write> particles: array<Point>;
@group(1) @binding(1) var<storage, read_write> motions: array<Motion>;
@group(1) @binding(2) var<uniform> speed: f32;
