#import vertex

@vertex
fn place(vertex: Vertex) -> Fragment {
    return place_vertex(vertex);
}

@fragment
fn paint(at: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return shade(at, front);
}
