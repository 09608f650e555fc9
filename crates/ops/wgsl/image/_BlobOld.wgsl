//! A soft rounded box, for older graphs. Blob and RoundedRect replace it.
//! @output(TextureOutput) @resolution @mips(GenerateMips = false)

#import lib/backdrop
#import lib/shape
#import sdf

struct Params {
    /// The colour in the middle. @color
    Fill: vec4f,
    /// The colour around it. @color @default(0)
    Background: vec4f,
    /// The box before Round grows it, in picture heights. @range(-1, 1)
    Size: vec2f,
    /// Its middle, with y pointing up. Rotate acts on this too. @range(-1, 1)
    Position: vec2f,
    /// The diameter of the corners, which is added to Size. @default(0.5) @range(0, 1)
    Round: f32,
    /// Twice the width of the fade. Negative swaps the colours. @default(1) @range(-1, 1)
    Feather: f32,
    /// Above 0 fills the fade with Fill, below 0 with Background. @range(-10, 10)
    FeatherBias: f32,
    /// Turns it about the picture's centre. @range(-180, 180) @unit(degrees)
    Rotate: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
/// How the box combines with Image. @blend
override BlendMode: i32;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let to_box = sd_rect(turned(uv, params.Rotate) - params.Position * Y_UP, params.Size / 2.0, 0.0);
    let away = outside(to_box - params.Round / 2.0, params.Feather / 4.0, 1.0 / resolution.y);
    return over_image(mix(params.Fill, params.Background, power_bias(away, params.FeatherBias)), uv, BlendMode);
}
