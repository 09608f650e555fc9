//! Every method of the protocol, in a session that uses them all.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use tiller_client::request;

use crate::bench::Bench;
use crate::rig::items;
use crate::timing::{median, middle};

/// Lines of `[request, what its result must have]`. The reads among them check the edits.
const SESSION: &str = include_str!("methods.jsonl");
const ROUNDS: usize = 15;

pub fn run(bench: &mut Bench) -> Result<()> {
    let folder = bench.folder()?;
    let mut rig = bench.editor_with(|launch| launch.window(320, 180).current_dir(&folder))?;
    let mut times = HashMap::<String, Vec<Duration>>::new();
    for round in 0..ROUNDS {
        for line in
            SESSION.replace("$ROUND", &round.to_string()).lines().filter(|line| !line.is_empty())
        {
            let (request, expected): (Value, Value) = serde_json::from_str(line)?;
            let time = rig.expect(&request, &expected)?;
            times.entry(request::method(&request).to_owned()).or_default().push(time);
        }
    }
    let shutdown = median(|_| Ok(bench.editor()?.time(&json!({"method": "shutdown"}))?.1))?;
    times.insert("shutdown".to_owned(), vec![shutdown]);

    for method in items(&rig.call(json!({"method": "getVersion"}))?["methods"])
        .iter()
        .filter_map(Value::as_str)
    {
        let times = times
            .remove(method)
            .with_context(|| format!("{method} has no timing; add it to methods.jsonl"))?;
        bench.record_time(format!("`{method}`"), middle(times));
    }
    Ok(())
}
