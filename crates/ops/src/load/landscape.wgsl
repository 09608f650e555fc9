//! Hills at sunset: smooth ramps, hard edges and several hues, for trying effects on.

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let sun = length((uv - vec2f(0.64, 0.42)) * vec2f(16.0 / 9.0, 1.0));
    var color = mix(vec3f(0.13, 0.25, 0.55), vec3f(1.0, 0.58, 0.32), smoothstep(0.0, 0.62, uv.y));
    color = mix(color + 0.25 * exp(-5.0 * sun), vec3f(1.0, 0.96, 0.78), 1.0 - smoothstep(0.118, 0.122, sun));
    for (var hill = 0.0; hill < 4.0; hill += 1.0) {
        let ridge = 0.55 + 0.11 * hill + 0.05 * sin(uv.x * (9.0 - hill) + hill * 2.4) + 0.015 * sin(uv.x * 27.0 + hill);
        let slope = mix(vec3f(0.55, 0.3, 0.42), vec3f(0.03, 0.2, 0.16), hill / 3.0) * (1.0 - (uv.y - ridge));
        color = mix(color, slope, smoothstep(-0.002, 0.002, uv.y - ridge));
    }
    return vec4f(color, 1.0);
}
