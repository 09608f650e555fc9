#import point
#import vertex

struct Copies {
    atlas_size: vec2f,
    atlas_mode: i32,
    size: f32,
    scale_factor: i32,
    use_point_scale: i32,
}

@group(0) @binding(0) var<uniform> copies: Copies;
@group(0) @binding(1) var<storage, read> points: array<Point>;

/// The column and row of the point's picture, from the top left.
fn atlas_cell(point: Point, index: u32) -> vec2f {
    let size = vec2u(min(copies.atlas_size, vec2f(4096.0)));
    let count = size.x * size.y;
    let by_value = min(u32(saturate(point_factor(point, copies.atlas_mode)) * f32(count)), count - 1u);
    let cell = select(by_value, index % count, copies.atlas_mode == 0);
    return vec2f(vec2u(cell % size.x, cell / size.x));
}

@vertex
fn place(original: Vertex, @builtin(instance_index) index: u32) -> Fragment {
    let point = points[index];
    let own_scale = select(vec3f(1.0), point.scale, copies.use_point_scale != 0);
    // A separator's copy shrinks to nothing.
    let scale = select(own_scale * copies.size * point_factor(point, copies.scale_factor), vec3f(), is_separator(point));
    let stretch = scale / max(length(scale), 1e-20);
    var vertex = original;
    vertex.position = point.position + quat_rotate(point.orientation, vertex.position * scale);
    vertex.normal = quat_rotate(point.orientation, vertex.normal * stretch.yzx * stretch.zxy);
    vertex.tangent = quat_rotate(point.orientation, vertex.tangent * stretch);
    vertex.bitangent = quat_rotate(point.orientation, vertex.bitangent * stretch);
    var placed = place_vertex(vertex);
    placed.uvs = (placed.uvs + atlas_cell(point, index).xyxy) / copies.atlas_size.xyxy;
    placed.color *= point.color;
    return placed;
}

@fragment
fn paint(at: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return shade(at, front);
}
