//! A panorama of a dark studio with a pale floor and three soft boxes at eye level. What faces up stays dark.

#import panorama

/// `azimuth` runs from +Z towards +X. Angles are in degrees.
fn soft_box(direction: vec3f, azimuth: f32, half_width: f32) -> f32 {
    let aim = vec2f(sin(radians(azimuth)), cos(radians(azimuth)));
    let aside = degrees(acos(clamp(dot(normalize(direction.xz), aim), -1.0, 1.0)));
    let beyond = vec2f(aside - half_width, abs(degrees(asin(direction.y)) - 2.0) - 17.5);
    return 1.0 - smoothstep(-4.0, 4.0, max(beyond.x, beyond.y));
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let direction = panorama_direction(uv);
    let room = mix(0.04, 0.45, smoothstep(-0.05, 0.3, -direction.y));
    let boxes = soft_box(direction, -28.0, 25.0) + soft_box(direction, 55.0, 12.0) + soft_box(direction, 125.0, 8.0);
    return vec4f(vec3f(0.95, 1.0, 1.08) * mix(room, 4.0, boxes), 1.0);
}
