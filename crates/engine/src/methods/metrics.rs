//! Time and memory.

use std::collections::BTreeMap;
use std::task::{Poll, ready};

use tiller_eval::{Data, FRAME_RATE, InstanceReport};
use tiller_protocol::{
    GetMetrics, GetUpdateStats, GpuMemory, Metrics, OperatorStats, ResourceCounts, UpdateStats,
};
use tiller_render::{Capture, limits};

use crate::instance::symbol_name;
use crate::look::{resized, subject};
use crate::{Answer, Engine, Result, Session};

const LISTED_OPERATORS: usize = 50;
const SMALL_HEIGHT: u32 = 72;

fn mebibytes(bytes: u64, decimals: i32) -> f64 {
    rounded(bytes as f64 / f64::from(1 << 20), decimals)
}

fn rounded(number: f64, decimals: i32) -> f64 {
    (number * 10_f64.powi(decimals)).round() / 10_f64.powi(decimals)
}

pub fn get_metrics(engine: &mut Engine, _: GetMetrics) -> Result<Answer<Metrics>> {
    Answer::poll(engine, |engine| draw_pumped_frame(engine).map_ok(|()| metrics(engine)))
}

/// Makes the counts what they would be had the last frame been drawn. They do not depend on the picture's size.
fn draw_pumped_frame(engine: &mut Engine) -> Poll<Result<()>> {
    let shown =
        engine.session.as_ref().and_then(Session::shown).filter(|_| engine.has_undrawn_frame);
    if let Some(target) = shown {
        let mut look = engine.look_at(target);
        let data = ready!(engine.evaluate(&mut look))?;
        if matches!(data, Data::Command(_) | Data::Mesh(_) | Data::Scene(_)) {
            let capture = Capture {
                size: resized(look.capture.size, [None, Some(SMALL_HEIGHT)]),
                ..look.capture
            };
            // A picture that fails has no cost to report, and `screenshot` tells why.
            _ = engine.gpu.get().and_then(|gpu| capture.texture(gpu, &subject(data)));
        }
    }
    engine.has_undrawn_frame = false;
    engine.note_draws();
    Poll::Ready(Ok(()))
}

fn metrics(engine: &Engine) -> Metrics {
    let gpu = engine.gpu.get().ok();
    let counts = gpu.map_or_default(|gpu| gpu.resources());
    let frame = f64::from(engine.clock.last_frame_length.max(1)) / FRAME_RATE;
    let drawn =
        [("Triangles", engine.draw_stats.triangles), ("DrawCalls", engine.draw_stats.draw_calls)];
    Metrics {
        frame_delta_seconds: frame,
        fps: rounded(frame.recip(), 1),
        gc_total_memory_mb: mebibytes(
            memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem as u64),
            2,
        ),
        render_stats: drawn.into_iter().map(|(name, count)| (name.to_owned(), count)).collect(),
        gpu_memory: gpu.map(|_| GpuMemory {
            current_usage_mb: mebibytes(counts.bytes, 1),
            budget_mb: mebibytes(limits::GPU_BYTES, 1),
        }),
        resources: Some(ResourceCounts {
            buffers: counts.buffers,
            textures: counts.textures,
            views: counts.views,
            pipelines: counts.pipelines,
            bytes: counts.bytes,
        }),
    }
}

pub fn get_update_stats(
    engine: &mut Engine,
    request: GetUpdateStats,
) -> Result<Answer<UpdateStats>> {
    let listed = request.max_count.unwrap_or(LISTED_OPERATORS);
    Answer::poll(engine, move |engine| {
        if request.profile {
            // Files load first, so that the timed run is a single pass.
            ready!(engine.settle())?;
            ready!(profile(engine))?;
        }
        Poll::Ready(Ok(engine.session.as_ref().map_or_default(|session| stats(session, listed))))
    })
}

fn profile(engine: &mut Engine) -> Poll<Result<()>> {
    let (evaluator, world) = engine.session_mut()?.evaluation();
    // Everything depends on the tempo, and this way operators keep their state and their files.
    evaluator.invalidate(world, tiller_graph::Touched::Tempo, None);
    evaluator.reset_counts();
    evaluator.set_profiling(true);
    let outcome = engine.settle();
    engine.session_mut()?.evaluator.set_profiling(false);
    outcome
}

fn stats(session: &Session, listed: usize) -> UpdateStats {
    let world = session.world();
    let child =
        |report: &InstanceReport| world.document.symbol(report.owner())?.child(report.child());
    let mut reports: Vec<_> = session
        .evaluator
        .instances()
        .filter_map(|report| Some((child(&report)?, report)))
        .collect();
    let mut stats = UpdateStats {
        instances: reports.len() as u64,
        by_symbol: BTreeMap::new(),
        ..UpdateStats::default()
    };
    for (child, report) in &reports {
        let outputs = world
            .document
            .signature(world.library, child.symbol)
            .map_or(0, |it| it.outputs.len() as u64);
        stats.outputs += outputs;
        if report.updates() > 0 {
            stats.outputs_updated += outputs;
            stats.updates += report.updates();
            *stats.by_symbol.entry(symbol_name(world, child).to_owned()).or_default() +=
                report.updates();
        }
    }
    reports.sort_by_key(|(child, report)| (std::cmp::Reverse(report.duration()), child.order));
    let operators = reports.iter().take(listed).map(|(child, report)| OperatorStats {
        child_id: child.id.0,
        symbol_name: symbol_name(world, child).to_owned(),
        name: child.name.clone(),
        instance_path: report
            .path()
            .split_last()
            .map_or(&[][..], |split| split.1)
            .iter()
            .map(|id| id.0)
            .collect(),
        updates: report.updates(),
        milliseconds: rounded(report.duration().as_secs_f64() * 1000.0, 3),
        gpu_bytes: report.gpu_bytes(),
    });
    UpdateStats { operators: operators.collect(), ..stats }
}
