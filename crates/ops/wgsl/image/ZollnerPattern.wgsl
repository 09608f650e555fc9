//! Zöllner's illusion: parallel bars that seem to lean, because slanted hooks cross them.
//! @output(TextureOutput) @resolution

#import blend
#import lib/shape

struct Params {
    /// The colour of bars and hooks. @color @default(0, 0, 0, 1)
    Fill: vec4f,
    /// The colour between them. @color
    Background: vec4f,
    /// Multiplies the distance between hooks, and that between bars. @default(0.5, 1)
    Stretch: vec2f,
    /// Moves the pattern by cells, with y pointing up.
    Offset: vec2f,
    /// At 1, four bars fit the picture's height. @default(1) @range(-10, 10)
    Scale: f32,
    /// Turns the pattern about the picture's centre. @default(45) @range(-180, 180) @unit(degrees)
    Rotate: f32,
    /// The width of the edges' fade, as a share of a cell. @default(0.02) @range(-2, 2)
    Feather: f32,
    /// The width of a bar, as a share of its row. @default(0.2)
    BarWidth: f32,
    /// How far the hooks lean, measured within a cell. @default(60) @unit(degrees)
    HookRotation: f32,
    /// The share of its row that a hook spans. @default(0.7)
    HookLength: f32,
    /// The share of a cell that a hook fills. @default(0.33)
    HookWidth: f32,
    /// Slides each row along against the one before, by cells.
    RowSwift: f32,
    /// How much Image's red adds to BarWidth.
    RAffects_BarWidth: f32,
    /// How much Image's green adds to HookLength.
    GAffects_HookLength: f32,
    /// How much Image's blue adds to HookRotation. @unit(degrees)
    BAffects_HookRotation: f32,
    /// Really tilts the bars, alternate ones the other way.
    AmplifyIllusion: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
/// Steers the pattern from place to place, and does not show itself. @optional
@group(0) @binding(1) var Image: texture_2d<f32>;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let cells = 4.0 / abs(nonzero2(params.Stretch * params.Scale));
    let p = turned(uv, params.Rotate) * cells - params.Offset * Y_UP;
    let row = floor(p.y);
    let side = 1.0 - 2.0 * modulo(row, 2.0);
    let across = p.y - row - 0.5 + side * params.AmplifyIllusion * p.x;
    let steered = vec3f(params.BarWidth, params.HookLength, params.HookRotation)
        + sample_image(Image, uv).rgb * vec3f(params.RAffects_BarWidth, params.GAffects_HookLength, params.BAffects_HookRotation);

    let lean = clamp(tan(radians(steered.z)), -100.0, 100.0);
    let along = p.x + row * params.RowSwift + side * lean * across;
    // In rows, so that all edges are equally soft.
    let to_hook = (abs(fract(along) - 0.5) - params.HookWidth / 2.0) / length(vec2f(cells.x / cells.y, lean));
    // The fade is allowed for, so that bars vanish at 0 and leave no seam at 1.
    let pixel = cells.y / resolution.y;
    let soft = max(abs(params.Feather) / 2.0, pixel);
    let to_ink = min(abs(across) - mix(-soft, 0.5 + soft, steered.x), max(to_hook, abs(across) - steered.y / 2.0));
    let away = outside(to_ink, params.Feather / 2.0, pixel);
    return cross_fade(params.Fill, params.Background, away);
}
