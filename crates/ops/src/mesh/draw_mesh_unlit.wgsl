#import panorama
#import vertex

struct Unlit {
    color: vec4f,
    cutoff: f32,
    level: f32,
}

@group(0) @binding(0) var<uniform> unlit: Unlit;
@group(0) @binding(1) var picture: texture_2d<f32>;
@group(0) @binding(2) var picture_sampler: sampler;

override HAS_CUTOFF: bool = false;
override HAS_VERTEX_COLOR: bool = false;
override HAS_PICTURE: bool = false;
override HAS_LEVEL: bool = false;
override IS_PANORAMA: bool = false;

@vertex
fn place(vertex: Vertex) -> Fragment {
    var placed = place_vertex(vertex);
    placed.position = vertex.position;
    return placed;
}

@fragment
fn paint(at: Fragment) -> @location(0) vec4f {
    var color = unlit.color * view.tint * select(vec4f(1.0), at.color, HAS_VERTEX_COLOR);
    if HAS_PICTURE && (HAS_LEVEL || IS_PANORAMA) {
        let uv = select(at.uvs.xy, panorama_uv(normalize(at.position), 0.0), IS_PANORAMA);
        color *= textureSampleLevel(picture, picture_sampler, uv, unlit.level);
    } else if HAS_PICTURE {
        color *= textureSample(picture, picture_sampler, at.uvs.xy);
    }
    if HAS_CUTOFF && color.a < unlit.cutoff {
        discard;
    }
    return vec4f(color.rgb, saturate(color.a));
}
