// Moves last frame's particles on and emits new ones. Each slot works out its own fate, so thread order cannot matter.

#import particle

struct Params {
    /// How many particles `last_particles` has.
    remembered: u32,
    /// How many points emit in this frame.
    emitters: u32,
    /// How many slots the emitters go round.
    ring: u32,
    /// How many slots apart they are. Above 1, each leaves a stream behind it.
    lane: u32,
    /// The slot that the first of them writes.
    head: u32,
    seconds: f32,
    life_time: f32,
    /// The share of its velocity that a particle keeps in a frame.
    retained: f32,
    emit_velocity: f32,
    emit_velocity_factor: i32,
    orient_towards_velocity: f32,
    set_f1_to: i32,
    set_f2_to: i32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> emit_points: array<Point>;
@group(0) @binding(2) var<storage, read> last_particles: array<Point>;
@group(0) @binding(3) var<storage, read> last_motions: array<Motion>;

/// The slot after the ring repeats the first while a stream runs over the ring's end, so that its line is unbroken.
fn closes_ring(index: u32) -> bool {
    return index == params.ring && index <= params.remembered && !is_nan(last_particles[index - 1u].scale.x);
}

fn reported(choice: i32, original: f32, motion: Motion) -> f32 {
    return select(select(original, motion.age / params.life_time, choice == 1), length(motion.velocity), choice == 2);
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&particles) {
        return;
    }
    let slot = select(id.x, 0u, closes_ring(id.x));
    let ahead = (slot + params.ring - params.head) % params.ring;
    let emitter = ahead / params.lane;
    // The slot that each emitter writes next is kept empty, so that no line runs on into the next stream.
    let is_empty = slot >= params.ring || (params.emitters > 0u && ahead % params.lane == 1u);

    var particle = separator();
    var motion = Motion();
    if !is_empty && ahead % params.lane == 0u && emitter < params.emitters {
        particle = emit_points[emitter];
        let velocity = params.emit_velocity * point_factor(particle, params.emit_velocity_factor);
        motion.velocity = quat_rotate(particle.orientation, vec3f(0.0, 0.0, velocity));
    } else if !is_empty && slot < params.remembered && !is_nan(last_particles[slot].scale.x) {
        particle = last_particles[slot];
        motion = Motion(last_motions[slot].velocity * params.retained, last_motions[slot].age + params.seconds);
        particle.position += 0.01 * speed * motion.velocity;
        let facing = quat_look_at(motion.velocity, quat_rotate(particle.orientation, vec3f(0.0, 1.0, 0.0)));
        let turn = select(0.0, saturate(params.orient_towards_velocity), length(motion.velocity) > 1e-4);
        particle.orientation = quat_slerp(particle.orientation, facing, turn);
    }
    particle.f1 = reported(params.set_f1_to, particle.f1, motion);
    particle.f2 = reported(params.set_f2_to, particle.f2, motion);
    if motion.age >= params.life_time {
        particle = separator();
    }
    particles[id.x] = particle;
    motions[id.x] = motion;
}
