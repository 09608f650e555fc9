// Moves last frame's particles on and emits new ones. Each slot works out its own fate, so thread order cannot matter.

#import particle

struct Params {
    /// How many particles `last_particles` has.
    remembered: u32,
    /// How many points emit in this frame.
    emitters: u32,
    /// The slots that each emitter has to itself, or 0 where all share one ring.
    lane: u32,
    /// The slot that is written next, in the ring or in each lane.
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

const NO_EMITTER = 0xffffffffu;

/// The point that emits into `slot`, if the result is below `params.emitters`.
fn emitter_of(slot: u32) -> u32 {
    let capacity = arrayLength(&particles);
    let in_lane = select(NO_EMITTER, slot / params.lane, slot % params.lane == params.head);
    return select(in_lane, (slot + capacity - params.head) % capacity, params.lane == 0u);
}

/// Whether `slot` is kept empty, so that a line runs neither from the newest to the oldest nor into the next lane.
fn is_gap(slot: u32) -> bool {
    let place = slot % params.lane;
    return params.lane > 0u && params.emitters > 0u && (place == params.head + 1u || place == params.lane - 1u);
}

fn reported(choice: i32, original: f32, motion: Motion) -> f32 {
    return select(select(original, motion.age / params.life_time, choice == 1), length(motion.velocity), choice == 2);
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let slot = id.x;
    if slot >= arrayLength(&particles) {
        return;
    }
    var particle = separator();
    var motion = Motion();
    let emitter = emitter_of(slot);
    if emitter < params.emitters {
        particle = emit_points[emitter];
        let velocity = params.emit_velocity * point_factor(particle, params.emit_velocity_factor);
        motion.velocity = quat_rotate(particle.orientation, vec3f(0.0, 0.0, velocity));
    } else if slot < params.remembered && !is_gap(slot) && !is_nan(last_particles[slot].scale.x) {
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
    particles[slot] = particle;
    motions[slot] = motion;
}
