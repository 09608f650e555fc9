//! A visual suite, made of the library's drawing operators.

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use crate::bench::Bench;
use crate::timing::median;
use crate::{process, specimen};

const CUES: usize = 10;
const CHECKS_IN_A_CUE: usize = 10;

pub fn run(bench: &mut Bench) -> Result<()> {
    let (specimens, folder) = (specimen::all(&mut bench.editor()?)?, bench.folder()?);
    let mut drawn =
        specimens.iter().filter(|it| ["Texture", "Command", "Mesh"].contains(&&*it.output)).cycle();
    for cue in 0..CUES {
        let mut text = format!("{}\n", json!({"defaults": {"size": [160, 90]}}));
        for (check, specimen) in (0..CHECKS_IN_A_CUE).zip(&mut drawn) {
            text += &format!(
                "{}\n{}\n",
                json!({"show": specimen.tree}),
                json!({"baseline": check.to_string()})
            );
        }
        std::fs::write(folder.join(format!("{cue}.cue")), text)?;
    }
    let test = || {
        let mut command = bench.tixlctl(&folder);
        command.args(["test", ".", "--json", "--projects", "."]);
        command
    };
    let time = median(|round| {
        let (report, time) = process::run(test().args((round == 0).then_some("--update")))?;
        let totals = &serde_json::from_str::<Value>(&report)?["totals"];
        ensure!(
            round == 0 || totals["passed"] == CUES * CHECKS_IN_A_CUE,
            "not all checks passed: {totals}"
        );
        Ok(time)
    })?;
    bench.record_time("100 visual checks at 160x90, in 10 cues", time);
    Ok(())
}
