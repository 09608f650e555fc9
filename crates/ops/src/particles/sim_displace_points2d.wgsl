#import color
#import image
#import kernel

struct Params {
    to_picture: mat4x4f,
    displace_amount: f32,
    displace_offset: f32,
    twist: f32,
    sample_radius: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> points: array<Point>;
@group(0) @binding(2) var picture: texture_2d<f32>;

fn height(uv: vec2f) -> f32 {
    return grey(sample_level(picture, uv, 0.0).rgb);
}

fn make_point(index: u32) -> Point {
    var point = points[index];
    let uv = (params.to_picture * vec4f(point.position, 1.0)).xy * vec2f(0.5, -0.5) + 0.5;
    let reach = vec3f((1.0 + abs(params.sample_radius)) * texel_size(picture), 0.0);
    let slope = vec2f(height(uv + reach.xz) - height(uv - reach.xz), height(uv - reach.zy) - height(uv + reach.zy));
    let uphill = normalize_or(vec3f(rotate2(slope, radians(params.twist)), 0.0), vec3f());
    point.position += uphill * (params.displace_amount + params.displace_offset * height(uv)) / 100.0;
    return point;
}
