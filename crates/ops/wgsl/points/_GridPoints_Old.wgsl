//! Points in a lattice, for older graphs. GridPoints replaces it.

#import lib/lattice

struct Params {
    /// Whether Size is that of one cell or of the whole. @enum(Cell, Bounds) @default(Bounds)
    SizeMode: i32,
    /// Multiplies Size. @default(1)
    Scale: f32,
    /// The axis that points are turned about. @default(0, 0, 1)
    OrientationAxis: vec3f,
}

@group(0) @binding(0) var<uniform> params: Params;
