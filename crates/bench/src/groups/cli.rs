//! The command line, one process a call.

use anyhow::{Result, ensure};

use crate::bench::Bench;
use crate::graph::{batch, chain, cube};
use crate::process;
use crate::timing::median;

/// Each command, and what its output must contain.
const COMMANDS: &[(&str, &str)] = &[
    ("--version", "tixlctl"),
    ("--help", "Usage"),
    ("ping", "frame"),
    ("context", "_agentTests"),
    ("graph", "shown"),
    ("symbols blur", "Blur"),
    ("symbol Blur", "Size"),
    ("set n0.Input1 41", "41"),
    ("output n1", "43"),
    ("connect n0 n1.Input1", ""),
    ("call getVersion", "tiller"),
    ("pump 1", ""),
    ("logs -n 5", ""),
    ("metrics", ""),
    ("diagnose", ""),
    ("shot cube.png", "1280x720"),
    ("sheet sheet.png --to 3 --count 12", "sheet.png"),
    ("save", "_agentTests"),
    ("add Value", ""),
    ("undo", ""),
];

pub fn run(bench: &mut Bench) -> Result<()> {
    let mut rig = bench.editor()?;
    rig.show(&cube())?;
    rig.call(batch(chain(2)))?;
    let (port, folder) = (rig.client.port().to_string(), rig.folder.clone());
    let mut measure = |words: &str, expected: &str, remark: &str| {
        let mut command = bench.tixlctl(&folder);
        command.env("TIXL_DEBUG_PORT", &port).args(words.split(' '));
        let time = median(|_| {
            let (output, time) = process::run(&mut command)?;
            ensure!(
                output.contains(expected),
                "tixlctl {words} printed {output:.500}, without {expected}"
            );
            Ok(time)
        });
        time.map(|time| bench.record_time(format!("`tixlctl {words}`{remark}"), time))
    };
    for (words, expected) in COMMANDS {
        measure(words, expected, "")?;
    }
    rig.call(serde_json::json!({"method": "openProject", "name": "_Tests"}))?;
    rig.call(batch(chain(1000)))?;
    measure("graph", "n999", " with 1,000 operators")?;
    measure("set n0.Input1 41", "41", " with 1,000 operators")
}
