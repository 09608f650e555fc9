// Laying one image on a picture of another shape.

#import image

/// The place in `source` that shows at `uv`, when it keeps its shape and either fits inside the picture or covers it.
fn fitted(source: texture_2d<f32>, uv: vec2f, covers: bool) -> vec2f {
    let size = vec2f(textureDimensions(source));
    let room = resolution / size;
    return (uv - 0.5) * room / select(min(room.x, room.y), max(room.x, room.y), covers) + 0.5;
}
