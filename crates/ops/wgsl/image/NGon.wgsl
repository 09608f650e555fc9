//! A regular polygon, which can bend into a star, a flower or an iris. Alone or blended over an image.
//! @output(TextureOutput) @resolution

#import lib/backdrop
#import lib/shape

struct Params {
    /// The colour inside. @color
    Fill: vec4f,
    /// The colour around it. @color @default(0)
    Background: vec4f,
    /// How many sides. A fraction leaves the last one short. @default(3) @range(2, 42)
    Sides: f32,
    /// From the middle to a side, in picture heights. @default(0.25)
    Radius: f32,
    /// Bends the sides: at 1 they form a circle, and below 0 a star.
    Curvature: f32,
    /// Tilts each side, like the blades of an iris.
    Blades: f32,
    /// Twice the width of the edge's fade. Negative swaps the colours. @default(0.05) @range(-1, 1)
    Feather: f32,
    /// Rounds the corners. At 1 it is a circle. @range(0, 1)
    Round: f32,
    /// Above 0 fills the fade with Fill, below 0 with Background. @range(-10, 10)
    FeatherBias: f32,
    /// Its middle, with y pointing up. @range(-1, 1)
    Position: vec2f,
    /// Turns it about its middle. At -90 it stands on a side. @default(-90) @range(-180, 180) @unit(degrees)
    Rotate: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
/// How the polygon combines with Image. @blend
override BlendMode: i32;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let p = rotate2(centered(uv) - params.Position * Y_UP, radians(params.Rotate));
    let half_sector = PI / max(params.Sides, 2.01);
    // Every side is folded onto the one that faces +X.
    let angle = modulo(atan2(p.y, p.x) + half_sector, 2.0 * half_sector) - half_sector;
    let folded = length(p) * vec2f(cos(angle), abs(sin(angle)));

    let corner = saturate(params.Round) * params.Radius;
    let core = params.Radius - corner;
    let past = vec2f(folded.x - core, max(folded.y - core * tan(half_sector), 0.0));
    let straight = select(past.x, length(past), past.x > 0.0) - corner;
    let to_edge = mix(straight, length(p) - params.Radius, params.Curvature) + params.Blades * length(p) * sin(angle);

    let away = power_bias(outside(to_edge, params.Feather / 4.0, 1.0 / resolution.y), params.FeatherBias);
    return over_image(cross_fade(params.Fill, params.Background, away), uv, BlendMode);
}
