// The noise of FractalNoise and its predecessor.

#import image
#import noise

fn billows(p: vec3f) -> f32 {
    var sum = 0.0;
    for (var scale = 1.0; scale < 32.0; scale *= 2.0) {
        sum += abs(simplex(p * scale)) / scale;
    }
    return sum;
}

/// The place in the noise that shows at `uv`.
fn cloud_position(uv: vec2f, zoom: vec2f, offset: vec2f, phase: f32) -> vec3f {
    return vec3f(centered(uv) * zoom + offset * vec2f(-1.0, 1.0), phase / 10.0);
}

/// About 0..1. Each of one to five layers is looked up `warp` further on, by as much as those before are bright.
fn clouds(position: vec3f, layers: i32, warp: vec3f) -> f32 {
    var p = position;
    var value = 0.7;
    for (var layer = 0; layer < clamp(layers, 1, 5); layer++) {
        let billow = billows(p + vec3f(12.4, 3.0, 0.0) * f32(layer));
        p += value * warp;
        value = value * (sin(billow) + 1.0) / 2.0 + 0.2;
    }
    return 2.0 * value - 1.0;
}
