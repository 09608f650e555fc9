#import kernel
#import mesh_vertex

struct Params {
    offset_by_tbn: vec3f,
    w: f32,
}

@group(0) @binding(0) var<uniform> params: Params;

fn make_point(index: u32) -> Point {
    let axes = mat3x3f(vertex_part(index, TANGENT), vertex_part(index, BITANGENT), vertex_part(index, NORMAL));
    var point = point_at(vertex_part(index, POSITION) + axes * params.offset_by_tbn);
    point.orientation = quat_look_at(axes[2], axes[1]);
    point.color = vec4f(vertex_part(index, COLOR), 1.0);
    point.f1 = params.w * vertex_part(index, SELECTION).x;
    return point;
}
