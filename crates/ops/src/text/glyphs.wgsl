// Each pixel adds up the exact area that the glyph's outline encloses within it.

#import view

const BANDS = 16.0;
const TABLE_WIDTH = 2048u;

struct Glyph {
    min: vec2f,
    max: vec2f,
    origin: vec2f,
    first_band: u32,
}

struct Lettering {
    color: vec4f,
    position: vec2f,
    /// The smallest area that a pixel averages, in ems.
    least_blur: vec2f,
    em: f32,
    edge_pixels: f32,
}

@group(0) @binding(0) var<uniform> lettering: Lettering;
@group(0) @binding(1) var<storage, read> glyphs: array<Glyph>;
/// From a glyph's `first_band` on: how far ahead each of its bands starts, and then its edges.
@group(0) @binding(2) var table: texture_2d<f32>;

override FACES_CAMERA: bool = false;

struct Corner {
    @builtin(position) clip: vec4f,
    /// In ems from the glyph's origin.
    @location(0) at: vec2f,
    @location(1) world: vec3f,
    /// The glyph's lowest y, and its bands to the em.
    @location(2) @interpolate(flat) banding: vec2f,
    @location(3) @interpolate(flat) first_band: u32,
}

fn to_world(ems: vec2f) -> vec4f {
    let place = ems * lettering.em + lettering.position;
    if FACES_CAMERA {
        let scale = vec2f(length(view.object_to_world[0].xyz), length(view.object_to_world[1].xyz));
        return view.object_to_world[3] + view.camera_to_world * vec4f(place * scale, 0.0, 0.0);
    }
    return view.object_to_world * vec4f(place, 0.0, 1.0);
}

fn to_clip(ems: vec2f) -> vec4f {
    return view.camera_to_clip * (view.world_to_camera * to_world(ems));
}

/// How many pixels a step of one em covers at a place.
fn pixels_along(ems: vec2f, step: vec2f) -> f32 {
    let here = to_clip(ems);
    let change = to_clip(ems + step) - here;
    return length((change.xy - here.xy * change.w / here.w) / here.w * view.size / 2.0);
}

@vertex
fn place(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Corner {
    let glyph = glyphs[instance];
    let side = quad_corner(index);
    let corner = mix(glyph.min, glyph.max, side * 0.5 + 0.5);
    let ems = glyph.origin + corner;
    let pixel = 1.0 / vec2f(pixels_along(ems, vec2f(1.0, 0.0)), pixels_along(ems, vec2f(0.0, 1.0)));
    // Room for the blur, and for all of a pixel's samples.
    let at = corner + side * min(pixel * (lettering.edge_pixels + 0.5) + lettering.least_blur / 2.0, vec2f(2.0));
    let banding = vec2f(glyph.min.y, BANDS / (glyph.max.y - glyph.min.y));
    return Corner(to_clip(glyph.origin + at), at, to_world(glyph.origin + at).xyz, banding, glyph.first_band);
}

fn entry(index: u32) -> vec4f {
    return textureLoad(table, vec2u(index % TABLE_WIDTH, index / TABLE_WIDTH), 0);
}

/// The signed area to the left of an edge, within the unit square.
fn area_left_of(start: vec2f, end: vec2f) -> f32 {
    let y = saturate(vec2f(start.y, end.y));
    let x = start.x + (y - start.y) * ((end.x - start.x) / (end.y - start.y));
    let inside = saturate(x);
    let integral = inside * inside / 2.0 + max(x - 1.0, vec2f());
    let is_upright = inside.x == inside.y || abs(x.y - x.x) < 1e-3;
    let width = select((integral.y - integral.x) / (x.y - x.x), inside.x, is_upright);
    return select(width * (y.y - y.x), 0.0, y.x == y.y);
}

@fragment
fn paint(corner: Corner) -> @location(0) vec4f {
    let across = dpdx(corner.at);
    let down = dpdy(corner.at);
    let size = max(sqrt(across * across + down * down) * lettering.edge_pixels, max(lettering.least_blur, vec2f(1e-6)));
    let low = corner.at - size / 2.0;
    let bands = (low.y + vec2f(0.0, size.y) - corner.banding.x) * corner.banding.y;
    let range = corner.first_band + vec2u(clamp(floor(bands) + vec2f(0.0, 1.0), vec2f(), vec2f(BANDS)));

    var area = 0.0;
    let end = corner.first_band + u32(entry(range.y).x);
    for (var i = corner.first_band + u32(entry(range.x).x); i < end; i++) {
        let edge = (entry(i) - low.xyxy) / size.xyxy;
        area += area_left_of(edge.xy, edge.zw);
    }
    // A halo is as strong at the letter's edge as inside it.
    let coverage = saturate(abs(area) * select(1.0, 2.0, lettering.least_blur.x > 0.0));
    let color = lettering.color * view.tint;
    return vec4f(with_fog(color.rgb, corner.world), saturate(color.a) * coverage);
}
