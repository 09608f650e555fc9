//! A panorama of a dim stone hall with six tall windows.

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let bay = vec2f(fract(uv.x * 6.0) - 0.5, uv.y);
    let arch = length(vec2f(bay.x / 3.0, min(bay.y - 0.28, 0.0)));
    let window = (1.0 - smoothstep(0.030, 0.036, arch)) * (1.0 - smoothstep(0.45, 0.46, bay.y));
    let glass = mix(vec3f(7.0, 5.4, 3.4), vec3f(3.2, 4.0, 6.0), 0.5 + 0.5 * cos(uv.x * 6.2832));
    let stone = vec3f(0.42, 0.33, 0.26) * (0.35 + 0.65 * exp(-10.0 * bay.x * bay.x) * sin(uv.y * 3.1416));
    return vec4f(mix(stone * select(1.0, 0.6, uv.y > 0.56), glass, window), 1.0);
}
