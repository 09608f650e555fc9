// GridPoints, but for the inputs whose defaults differ between its versions: the importing file has those in `params`.

#import point

struct Lattice {
    /// Points along X, which varies fastest in the list. @default(10) @range(1, 100)
    CountX: i32,
    /// Points along Y. @default(10) @range(1, 100)
    CountY: i32,
    /// Points along Z. @default(10) @range(1, 100)
    CountZ: i32,
    /// The spacing or the whole extent, by SizeMode. @default(1)
    Size: vec3f,
    /// Where the pivot is.
    Center: vec3f,
    /// The place in the lattice that is put at Center: 0 is its middle, and -0.5 and 0.5 are its sides. @range(-0.5, 0.5)
    Pivot: vec3f,
    /// The pattern in each XY layer. @enum(Cartesian, Triangular, HoneyCombs, Diagonal)
    Tiling: i32,
    /// The points' scale. @default(1)
    PointScale: f32,
    /// The points' F1. @default(1)
    F1: f32,
    /// The points' F2. @default(1)
    F2: f32,
    /// The points' colour. @color
    Color: vec4f,
    /// How far each point is turned. @range(-180, 180) @unit(degrees)
    OrientationAngle: f32,
    /// Multiplies F1. @default(1)
    W: f32,
}

@group(0) @binding(1) var<uniform> lattice: Lattice;
/// The points. @count(max(CountX, 1) * max(CountY, 1) * max(CountZ, 1))
@group(0) @binding(2) var<storage, read_write> OutBuffer: array<Point>;

/// The height of an equilateral triangle with sides of 1.
const ROW_HEIGHT = 0.8660254;

/// Moves `place`, which is `cell` measured from the pivot, into the pattern.
fn tiled(cell: vec3u, place: vec3f) -> vec3f {
    let by_row = f32(cell.y % 2u) - 0.5;
    let checker = f32((cell.x + cell.y) % 2u) - 0.5;
    switch lattice.Tiling {
        case 1: { return vec3f(place.x + by_row / 2.0, place.y * ROW_HEIGHT, place.z); }
        case 2: { return vec3f(place.x * ROW_HEIGHT, place.y * 1.5 + checker / 2.0, place.z); }
        case 3: { return vec3f(place.x + (f32((cell.y + cell.z) % 2u) - 0.5) / 2.0, place.yz); }
        default: { return place; }
    }
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&OutBuffer) {
        return;
    }
    let counts = vec3u(max(vec3i(lattice.CountX, lattice.CountY, lattice.CountZ), vec3i(1)));
    let cell = vec3u(id.x, id.x / counts.x, id.x / (counts.x * counts.y)) % counts;
    let gaps = vec3f(counts - 1u);
    let spacing = lattice.Size * params.Scale / select(vec3f(1.0), max(gaps, vec3f(1.0)), params.SizeMode == 1);
    OutBuffer[id.x] = Point(
        lattice.Center + spacing * tiled(cell, vec3f(cell) - gaps * (lattice.Pivot + 0.5)),
        lattice.F1 * lattice.W,
        quat_from_axis_angle(params.OrientationAxis, radians(lattice.OrientationAngle)),
        lattice.Color,
        vec3f(lattice.PointScale),
        lattice.F2,
    );
}
