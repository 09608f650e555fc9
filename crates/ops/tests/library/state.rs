//! State moves on frame steps alone, and a seek finds what stepping finds.

use std::task::Poll;
use std::time::Instant;

use glam::Vec3;
use tiller_eval::{Moment, Seek, Seeker, World, next_frame};
use tiller_graph::{ChildId, Value};

use crate::rig::Rig;

fn step(rig: &mut Rig) {
    rig.step_to(next_frame(rig.moment.bars, rig.document.bpm(), 1.0));
}

/// Seeks in the smallest slices that there are.
fn seek(rig: &mut Rig, seeker: &mut Seeker, bars: f64) -> Result<Moment, String> {
    let (stage, world) = (rig.stage(), World { document: &rig.document, library: &rig.library });
    loop {
        match seeker.seek(&mut rig.evaluator, world, &stage, bars, Instant::now()) {
            Ok(Seek::Arrived(moment)) => return Ok(moment),
            Ok(_) => {}
            Err(error) => return Err(error.to_string()),
        }
    }
}

fn damped_square(rig: &mut Rig) -> ChildId {
    let square = rig.add("AnimValue", &[("Shape", "\"Square\""), ("Rate", "3")]);
    let damped = rig.then(square, "Damp", "Value", &[]);
    rig.then(damped, "Add", "Input1", &[])
}

#[test]
fn a_seek_gives_what_stepping_from_zero_gives() {
    let mut rig = Rig::new();
    let shown = damped_square(&mut rig);
    let mut stepped = Vec::new();
    for _ in 0..700 {
        stepped.push((rig.moment.bars, rig.value(shown)));
        step(&mut rig);
    }
    let (mut seeker, mut random) = (Seeker::default(), fastrand::Rng::with_seed(1));
    for _ in 0..40 {
        let (bars, expected) = random.choice(&stepped).unwrap();
        rig.moment = seek(&mut rig, &mut seeker, *bars).unwrap();
        assert_eq!(&rig.value(shown), expected, "at {bars}");
    }
}

#[test]
fn a_seek_follows_an_edit() {
    let mut rig = Rig::new();
    let (count, mut seeker) = (rig.add("CountInt", &[]), Seeker::default());
    for (delta, expected) in [(1, 120), (3, 360)] {
        rig.set(count, "Delta", Value::Int(delta));
        rig.moment = seek(&mut rig, &mut seeker, 1.0).unwrap();
        assert_eq!(rig.value(count), Some(Value::Int(expected)));
    }
}

#[test]
fn only_a_graph_with_state_has_a_limit_on_seeking() {
    let mut rig = Rig::new();
    rig.add("AnimValue", &[]);
    assert_eq!(seek(&mut rig, &mut Seeker::default(), 1e6).unwrap().bars, 1e6);
    damped_square(&mut rig);
    assert!(seek(&mut rig, &mut Seeker::default(), 1e6).err().unwrap().contains("at most 600 s"));
}

#[test]
fn looking_moves_no_state() {
    let counts = [0, 5].map(|looks| {
        let mut rig = Rig::new();
        let count = rig.add("CountInt", &[]);
        for _ in 0..10 {
            (0..looks).for_each(|_| drop(rig.value(count)));
            step(&mut rig);
        }
        rig.value(count)
    });
    assert_eq!(counts, [Some(Value::Int(10)), Some(Value::Int(10))]);
}

#[test]
fn every_pulse_counts_with_no_frame_between() {
    let mut rig = Rig::new();
    let count = rig.add("CountInt", &[("OnlyCountChanges", "true")]);
    let input = (rig.document.root(), count, rig.input(count, "TriggerIncrement").slot);
    for _ in 0..3 {
        let (stage, world) =
            (rig.stage(), World { document: &rig.document, library: &rig.library });
        let Poll::Ready(moment) = rig.evaluator.pulse(world, &stage, &rig.moment, input, None)
        else {
            panic!("nothing loads")
        };
        rig.moment = moment;
    }
    assert_eq!(rig.value(count), Some(Value::Int(3)));
}

#[test]
fn a_long_chain_with_state_steps() {
    let mut rig = Rig::new();
    let first = rig.add("Value", &[("Float", "2")]);
    let last = (0..20_000).fold(first, |previous, _| rig.then(previous, "Damp", "Value", &[]));
    step(&mut rig);
    assert_eq!(rig.value(last), Some(Value::Float(2.0)));
}

#[test]
fn every_particle_stream_is_one_unbroken_line() {
    for (sources, capacity) in [(1, 10), (3, 30), (3, 32)] {
        let mut rig = Rig::new();
        let line = rig.add("LinePoints", &[("Count", &sources.to_string())]);
        let settings =
            [("MaxParticleCount", &*capacity.to_string()), ("Drag", "0"), ("LifeTime", "9")];
        let system = rig.then(line, "ParticleSystem", "EmitPoints", &settings);
        for frame in 0..70 {
            // A particle's X tells its stream, and its Z its age.
            let mut ages = vec![Vec::new(); sources];
            for pair in rig.points(system).windows(2) {
                let [older, newer] = [pair[0].position, pair[1].position];
                if !(pair[0].is_separator() || pair[1].is_separator()) {
                    assert!((older - newer).abs_diff_eq(Vec3::Z / 100.0, 1e-4), "{pair:?}");
                    ages[(2.0 * newer.x + 1.0) as usize].push((100.0 * newer.z).round() as usize);
                }
            }
            for mut ages in ages {
                ages.sort_unstable();
                let is_whole = ages.iter().copied().eq(0..ages.len());
                assert!(is_whole && ages.len() >= frame.min(7), "frame {frame}: {ages:?}");
            }
            step(&mut rig);
        }
    }
}
