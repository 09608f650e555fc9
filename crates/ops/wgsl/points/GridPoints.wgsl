//! Points in a lattice.

#import lib/lattice

struct Params {
    /// Whether Size is that of one cell or of the whole. @enum(Cell, Bounds) @default(Cell)
    SizeMode: i32,
    /// Multiplies Size. @default(0.1)
    Scale: f32,
    /// The axis that points are turned about. @default(1, 0, 0)
    OrientationAxis: vec3f,
}

@group(0) @binding(0) var<uniform> params: Params;
