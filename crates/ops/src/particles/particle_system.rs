use std::sync::Arc;

use glam::Vec4;
use tiller_eval::{Choice, Cx, Eval, FRAME_RATE, Operator, Result};
use tiller_render::shader::{Bindings, Builtin};
use tiller_render::{Buffer, Gpu, Points, shader};

use super::Force;
use super::state::Controls;
use crate::points::{Factor, uniforms};

/// With less room than this for each emitting point, the separators of `ForLines` would take too much of it.
const SHORTEST_LANE: u32 = 8;

/// Emits a particle from each point in every frame, and moves them under forces.
#[derive(Operator)]
#[op(stateful)]
#[output(OutBuffer, "The particles. Unused places hold separators.")]
pub struct ParticleSystem {
    /// Where particles start. They take on the point's colour, scale and orientation.
    emit_points: Points,
    /// Off, no new particles appear.
    #[input(default = true)]
    emit: bool,
    /// Removes the particles when it turns on.
    #[input(trigger)]
    reset: bool,
    /// Off, everything stands still.
    #[input(default = true)]
    update: bool,
    /// How many there is room for. New ones then replace the oldest.
    #[input(default = 100000, range = 1..=2000000)]
    max_particle_count: i32,
    /// Their first velocity, along the point's +Z. At 1 they move a hundredth of a unit in a frame.
    #[input(default = 1.0)]
    emit_velocity: f32,
    /// The attribute that multiplies it.
    emit_velocity_factor: Factor,
    /// ForLines lists the particles of each point together, so that DrawLines draws streams. It needs room for 8
    /// from each.
    #[input(default = EmitMode::ForLines)]
    emit_mode: EmitMode,
    /// How long they live. Below 0, until they are replaced.
    #[input(default = -1.0, unit = "seconds")]
    life_time: f32,
    /// Multiplies movement, drag and forces.
    #[input(default = 1.0)]
    speed: f32,
    /// The share of the way that their +Z turns towards their velocity in a frame.
    #[input(default = 0.15, range = 0.0..=1.0)]
    orient_towards_velocity: f32,
    /// The share of their velocity that they lose in a frame.
    #[input(default = 0.005, range = 0.0..=1.0)]
    drag: f32,
    /// What F1 holds. The age runs from 0 to 1.
    #[input(default = Reading::ParticleAge)]
    set_f1_to: Reading,
    /// What F2 holds.
    set_f2_to: Reading,
    /// The forces, applied in order.
    particle_forces: Vec<Arc<Force>>,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum EmitMode {
    Sequential,
    ForLines,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Reading {
    KeepOriginal,
    ParticleAge,
    ParticleSpeed,
}

impl Eval for ParticleSystem {
    type Output = Points;

    fn eval(self, cx: &mut Cx) -> Result<Points> {
        let gpu = cx.gpu()?;
        let step = |last: Option<&Particles>, seconds: f32| match last {
            Some(last) if seconds < 0.0 => Ok(last.clone()),
            _ => self.step(gpu, last, seconds),
        };
        let controls = Controls { running: self.update, reset: self.reset };
        Ok(controls.advance(cx, |_| true, step)?.points)
    }
}

#[derive(Clone)]
struct Particles {
    points: Points,
    /// A velocity and an age for each point.
    motions: Buffer,
    /// The slot that the first point emits into next.
    head: u32,
}

impl ParticleSystem {
    /// One pass moves the `last` particles into new buffers and emits, and one for each force changes their velocities.
    fn step(&self, gpu: &Gpu, last: Option<&Particles>, seconds: f32) -> Result<Particles> {
        static STEP: Builtin = shader!("particle_system.wgsl", "particle.wgsl");
        let points = Points::new(gpu, self.max_particle_count.max(1) as u64)?;
        let (capacity, sources) = (points.count(), self.emit_points.count());
        let motions =
            Buffer::new(gpu, u64::from(capacity) * size_of::<Vec4>() as u64, Buffer::STORAGE)?;

        let emitters = if self.emit { sources } else { 0 };
        let lane = capacity
            .checked_div(sources)
            .filter(|lane| self.emit_mode == EmitMode::ForLines && *lane >= SHORTEST_LANE);
        // Streams chase each other round one ring, so its end cuts only one of them. The slot after it mends that cut.
        let (ring, written) = lane.map_or((capacity, emitters), |lane| {
            ((lane * sources).min(capacity - 1), emitters.min(1))
        });
        let head = last.map_or(0, |last| last.head % ring);
        let until_replaced = capacity as f32 / (FRAME_RATE as f32 * sources.max(1) as f32);

        let with_particles = |bindings: Bindings| {
            bindings
                .buffer("particles", points.buffer())
                .buffer("motions", &motions)
                .value("speed", self.speed)
        };
        // Before there are particles, nothing is read from what stands in for them.
        let stand_in = self.emit_points.buffer();
        let inputs = uniforms!(self:
            emit_velocity, emit_velocity_factor as i32, orient_towards_velocity, set_f1_to as i32, set_f2_to as i32
        );
        let bindings = inputs
            .buffer("emit_points", self.emit_points.buffer())
            .buffer("last_particles", last.map_or(stand_in, |last| last.points.buffer()))
            .buffer("last_motions", last.map_or(stand_in, |last| &last.motions))
            .value("remembered", last.map_or(0, |last| last.points.count()))
            .value("emitters", emitters)
            .value("ring", ring)
            .value("lane", lane.unwrap_or(1))
            .value("head", head)
            .value("seconds", seconds)
            .value("life_time", if self.life_time < 0.0 { until_replaced } else { self.life_time })
            .value("retained", (1.0 - self.drag).max(0.0).powf(self.speed.abs()));
        STEP.dispatch(gpu, capacity, &with_particles(bindings))?;
        for force in &self.particle_forces {
            force.shader.dispatch(gpu, capacity, &with_particles(force.bindings.clone()))?;
        }
        Ok(Particles { points, motions, head: head + written })
    }
}
