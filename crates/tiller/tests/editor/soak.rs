//! Sixteen clients and a million mixed requests. `TILLER_SOAK_REQUESTS` sets another number.

use std::time::Duration;

use serde_json::Value;
use tiller_client::Client;

use crate::harness::{Editor, json};

const CLIENTS: usize = 16;
const ROUND: usize = 10;
const ROUNDS_PER_BURST: usize = 100;

/// Edits, reads and a mistake, on operators that are this client's own. The last two give a refusal and `number`.
fn round(own: &str, number: usize) -> [Value; ROUND] {
    let passing = format!("{own} {number}");
    let set = json!({"method": "setInput", "childId": own, "inputName": "Float", "value": number});
    let rare = match number % ROUNDS_PER_BURST {
        0 => json!({"method": "screenshot", "width": 16, "height": 16}),
        1 => {
            json!({"method": "setInput", "childId": "cube", "inputName": "Scale", "value": number % 3 + 1})
        }
        2 => json!({"method": "getLogTail", "maxCount": 5}),
        3 => json!({"method": "pumpFrames", "count": 1}),
        4 => json!({"method": "getContext"}),
        _ => json!({"method": "ping"}),
    };
    [
        json!({"method": "addOp", "symbolName": "Add", "name": passing, "posX": 0, "posY": 0}),
        json!({"method": "connect", "sourceChildId": own, "targetChildId": passing}),
        json!({"method": "batch", "requests": [set, {"method": "getOutput", "childId": passing}]}),
        json!({"method": "getGraphState", "childIds": [own]}),
        json!({"method": "getStructureVersion"}),
        json!({"method": "getOutput", "childId": passing}),
        json!({"method": "deleteOp", "childId": passing}),
        rare,
        json!({"method": "setInput", "childId": own, "inputName": "Flaot", "value": 0}),
        json!({"method": "getOutput", "childId": own}),
    ]
}

fn work(mut client: Client, own: &str, bursts: usize) {
    client.set_timeout(Duration::from_secs(300));
    for burst in 0..bursts {
        let numbers = burst * ROUNDS_PER_BURST..(burst + 1) * ROUNDS_PER_BURST;
        let requests: Vec<_> = numbers.clone().flat_map(|number| round(own, number)).collect();
        let replies = client.pipeline(&requests).unwrap();
        for (number, replies) in numbers.zip(replies.as_chunks::<ROUND>().0) {
            let [accepted @ .., refused, read] = replies;
            assert!(accepted.iter().all(|reply| reply.ok) && !refused.ok, "{replies:?}");
            assert_eq!(read.result.as_ref().unwrap()["value"], number as f64);
        }
    }
}

#[test]
fn a_soak_leaves_memory_and_resources_flat() {
    let requests =
        std::env::var("TILLER_SOAK_REQUESTS").map_or(1_000_000, |it| it.parse::<usize>().unwrap());
    let quarter = requests.div_ceil(4 * CLIENTS * ROUNDS_PER_BURST * ROUND);
    let mut editor = Editor::start();
    editor.show_cube();
    let names: Vec<_> = (0..CLIENTS).map(|index| format!("client {index}")).collect();
    for name in &names {
        editor.add("Value", name, json!({}));
    }
    let mut after = |bursts| {
        std::thread::scope(|scope| {
            for name in &names {
                let client = editor.connect();
                scope.spawn(move || work(client, name, bursts));
            }
        });
        editor.picture(json!({}));
        editor.call("getMetrics", json!({}))
    };
    // The first quarter fills what is bounded: the undo history, the log and the pools.
    let (early, late) = (after(quarter), after(3 * quarter));
    assert_eq!(early["resources"], late["resources"]);
    let [early, late] = [early, late].map(|metrics| metrics["gcTotalMemoryMb"].as_f64().unwrap());
    eprintln!("{early} MiB after a quarter, {late} MiB at the end");
    assert!(late < early + 16.0);

    let graph = editor.graph();
    editor.crash_and_restart();
    assert_eq!(editor.graph(), graph);
}
