// The optional image that a generator draws over.

#import blend
#import image

/// What to draw over.
@group(1) @binding(0) var Image: texture_2d<f32>;
override has_Image: bool;

/// Transparent black without an image.
fn backdrop(uv: vec2f) -> vec4f {
    if has_Image {
        return sample_image(Image, uv);
    }
    return vec4f();
}

fn over_image(color: vec4f, uv: vec2f, mode: i32) -> vec4f {
    if has_Image {
        return blend(backdrop(uv), color, mode);
    }
    return color;
}
