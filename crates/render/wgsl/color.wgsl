//! Colour spaces. Hue runs from 0 to 1.

/// Perceived brightness of a display-encoded colour.
fn luma(rgb: vec3f) -> f32 {
    return dot(rgb, vec3f(0.299, 0.587, 0.114));
}

/// The mean of the three channels.
fn grey(rgb: vec3f) -> f32 {
    return (rgb.r + rgb.g + rgb.b) / 3.0;
}

fn rgb_to_hsv(rgb: vec3f) -> vec3f {
    let high = max(rgb.r, max(rgb.g, rgb.b));
    let chroma = high - min(rgb.r, min(rgb.g, rgb.b));
    let sectors = (rgb.gbr - rgb.brg) / max(chroma, 1e-10) + vec3f(0.0, 2.0, 4.0);
    let sector = select(select(sectors.b, sectors.g, high == rgb.g), sectors.r, high == rgb.r);
    return vec3f(fract(sector / 6.0), chroma / max(high, 1e-10), high);
}

fn hsv_to_rgb(hsv: vec3f) -> vec3f {
    let hue = saturate(abs(fract(hsv.x + vec3f(3.0, 2.0, 1.0) / 3.0) * 6.0 - 3.0) - 1.0);
    return hsv.z * mix(vec3f(1.0), hue, hsv.y);
}

fn srgb_to_linear(rgb: vec3f) -> vec3f {
    return select(pow((max(rgb, vec3f()) + 0.055) / 1.055, vec3f(2.4)), rgb / 12.92, rgb <= vec3f(0.04045));
}

fn linear_to_srgb(rgb: vec3f) -> vec3f {
    return select(1.055 * pow(max(rgb, vec3f()), vec3f(1.0 / 2.4)) - 0.055, rgb * 12.92, rgb <= vec3f(0.0031308));
}
