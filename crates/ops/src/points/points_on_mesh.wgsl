#import hash
#import kernel
#import mesh_vertex

@group(0) @binding(0) var<uniform> seed: f32;
@group(0) @binding(1) var<storage, read> indices: array<u32>;
/// For each triangle, the share of the surface that it and those before it have.
@group(0) @binding(2) var<storage, read> shares: array<f32>;
@group(0) @binding(3) var picture: texture_2d<f32>;
@group(0) @binding(4) var picture_sampler: sampler;

override HAS_PICTURE: bool = false;

fn triangle_at(share: f32) -> u32 {
    var low = 0u;
    var high = arrayLength(&shares) - 1u;
    while low < high {
        let middle = (low + high) / 2u;
        if shares[middle] > share {
            high = middle;
        } else {
            low = middle + 1u;
        }
    }
    return low;
}

fn interpolated(corners: vec3u, weights: vec3f, part: u32) -> vec3f {
    return mat3x3f(vertex_part(corners.x, part), vertex_part(corners.y, part), vertex_part(corners.z, part)) * weights;
}

fn make_point(index: u32) -> Point {
    let random = hash_index4(index, hash_u32(bitcast<u32>(seed)));
    let first = 3u * triangle_at(random.w);
    let corners = vec3u(indices[first], indices[first + 1u], indices[first + 2u]);
    // The far half of the square is folded back onto the triangle.
    let across = select(random.xy, 1.0 - random.xy, random.x + random.y > 1.0);
    let weights = vec3f(across, 1.0 - across.x - across.y);

    var point = point_at(interpolated(corners, weights, POSITION));
    point.orientation = quat_look_at(interpolated(corners, weights, NORMAL), interpolated(corners, weights, BITANGENT));
    if HAS_PICTURE {
        let uv = interpolated(corners, weights, UV);
        point.color = textureSampleLevel(picture, picture_sampler, vec2f(uv.x, 1.0 - uv.y), 0.0);
    }
    return point;
}
