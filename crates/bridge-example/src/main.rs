//! A frame loop with a method of its own. Try `tixlctl call add '{"amount":2}'`.

use std::time::Duration;

use tiller_bridge::protocol::{Counters, DEFAULT_PORT, Kind, Method};
use tiller_bridge::{Bridge, Host, Log, Router};

#[derive(Clone, Default, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
struct Counter {
    frame: u64,
    total: f64,
}

/// Adds to the total.
#[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
struct Add {
    /// How much.
    amount: f64,
}

impl Method for Add {
    const NAME: &str = "add";
    const KIND: Kind = Kind::Control;
    type Reply = Counter;
}

impl Host for Counter {
    fn counters(&self) -> Counters {
        Counters { frame: self.frame, ..Counters::default() }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let port = std::env::var("TIXL_DEBUG_PORT").map_or(Ok(DEFAULT_PORT), |port| port.parse())?;
    let router = Router::new("counter", "1.0", &Log::install()?).on(
        |counter: &mut Counter, Add { amount }| {
            tracing::info!("adding {amount}");
            counter.total += amount;
            Ok(counter.clone())
        },
    );
    let (mut bridge, mut counter) = (Bridge::new(router)?, Counter::default());
    println!("listening on {}", bridge.listen(port)?);
    loop {
        bridge.turn(&mut counter, Some(Duration::from_millis(16)))?;
        counter.frame += 1;
    }
}
