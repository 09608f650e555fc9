//! The built-in surrounding light: a grey room with three soft boxes, worked out rather than sampled.

const STUDIO_KEY = vec3f(-0.4243, 0.6364, 0.6442);
const STUDIO_FILL = vec3f(0.8639, 0.1728, 0.4731);
const STUDIO_RIM = vec3f(0.2357, 0.4714, -0.8498);
const STUDIO_KEY_LIGHT = vec3f(0.64, 0.62, 0.59);
const STUDIO_FILL_LIGHT = vec3f(0.19, 0.20, 0.22);
const STUDIO_RIM_LIGHT = vec3f(0.26, 0.26, 0.28);

fn studio_cosines(direction: vec3f) -> vec3f {
    return vec3f(dot(direction, STUDIO_KEY), dot(direction, STUDIO_FILL), dot(direction, STUDIO_RIM));
}

fn studio_boxes(weights: vec3f) -> vec3f {
    return STUDIO_KEY_LIGHT * weights.x + STUDIO_FILL_LIGHT * weights.y + STUDIO_RIM_LIGHT * weights.z;
}

/// What a white matte surface that faces `normal` gives back.
fn studio_diffuse(normal: vec3f) -> vec3f {
    // The boxes are wide, so their light wraps a little past the horizon.
    return 0.24 + 0.1 * normal.y + studio_boxes(saturate(studio_cosines(normal) * 0.85 + 0.15));
}

/// What a perfect metal of this roughness reflects from `direction`.
fn studio_specular(direction: vec3f, roughness: f32) -> vec3f {
    let blur = roughness * roughness;
    let height = direction.y * inverseSqrt(direction.y * direction.y + 0.02 + 2.0 * blur);
    // Each box is a flat-topped lobe that keeps its energy as it widens.
    let narrowness = 1.0 / (0.06 + 1.4 * blur * blur + 0.3 * blur);
    let off = (1.0 - studio_cosines(direction)) * narrowness;
    let lobes = 1.0 / (1.0 + off * off);
    return 0.24 + 0.14 * height + studio_boxes(lobes * lobes * (0.637 * narrowness));
}
