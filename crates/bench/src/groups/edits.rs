//! What an edit costs.

use std::time::Duration;

use anyhow::Result;
use serde_json::json;

use crate::bench::Bench;
use crate::graph::{batch, chain, link, set};
use crate::rig::Rig;
use crate::timing::{median, medians};

const PIPELINED: usize = 20_000;
const SCENE: usize = 1000;

pub fn run(bench: &mut Bench) -> Result<()> {
    let mut rig = bench.editor()?;
    let mut private = bench.editor_with(|launch| launch.journal(false))?;
    rig.call(batch(chain(1)))?;
    private.call(batch(chain(1)))?;
    let [with, without] =
        medians(|round| Ok([edit(&mut rig, round)?, edit(&mut private, round)?]))?;
    bench.record_time("One edit", with);
    bench.record_time("One edit without the journal", without);
    bench.record("The journal adds", 100.0 * (with.div_duration_f64(without) - 1.0), "%");

    let edits: Vec<_> = (0..PIPELINED).map(|value| set(&link(0), "Input1", value)).collect();
    let time = median(|_| rig.pipeline(&edits))?;
    rig.expect_value(&link(0), PIPELINED)?;
    bench.record("Pipelined edits", PIPELINED as f64 / time.as_secs_f64(), "a second");

    let scene = batch(chain(SCENE));
    let time = median(|_| {
        rig.clear()?;
        let (_, time) = rig.time(&scene)?;
        rig.expect_value(&link(SCENE - 1), SCENE).map(|_| time)
    })?;
    bench.record_time("1,000 operators with values and wires, as one batch", time);

    let add = json!({"method": "addOp", "symbolName": "CubeMesh"});
    let [adds, dump] = medians(|_| {
        rig.clear()?;
        let adds = (0..SCENE).map(|_| Ok(rig.time(&add)?.1)).sum::<Result<_>>()?;
        Ok([adds, super::growth::dump(&mut rig, SCENE)?])
    })?;
    bench.record_time("1,000 adds one by one", adds);
    bench.record_time("Dump them", dump);
    Ok(())
}

/// Sets the first operator of a chain.
pub fn edit(rig: &mut Rig, value: usize) -> Result<Duration> {
    rig.expect(&set(&link(0), "Input1", value), &json!({"value": value}))
}
