//! The methods that every host gets.

use std::task::Poll;

use tiller_protocol::{
    Describe, Description, Empty, GetLogTail, GetVersion, MethodInfo, PROTOCOL_VERSION, Ping, Pong,
    PumpFrames, RawJson, Version,
};

use crate::{Answer, Host, Router};

pub(crate) fn add<H: Host>(router: Router<H>, product: &'static str, version: &str) -> Router<H> {
    let (log, version) = (router.log().clone(), four_parts(version));
    let identity = Version {
        protocol_version: PROTOCOL_VERSION,
        editor_version: version.clone(),
        methods: Vec::new(),
        product: Some(product.to_owned()),
        instance_id: Some(log.instance_id()),
        process_id: Some(std::process::id()),
    };
    router
        .on(move |host, Ping {}| {
            let counters = host.counters();
            Ok(Pong {
                version: version.clone(),
                frame: counters.frame,
                structure_version: counters.structure_version,
            })
        })
        .on_raw(move |router, _, GetVersion {}| {
            let methods = router.methods().map(|method| method.name.to_owned()).collect();
            RawJson::of(&Version { methods, ..identity.clone() }).map(Answer::Now)
        })
        .on(move |_, query: GetLogTail| Ok(log.tail(&query)))
        .on_raw(|router, _, Describe { name }| {
            let methods = match name {
                Some(name) => vec![router.method(&name)?.describe()],
                None => router.methods().map(MethodInfo::describe).collect(),
            };
            RawJson::of(&Description { methods }).map(Answer::Now)
        })
        .on_task(|host, pump: PumpFrames| {
            let due = host.counters().frame.saturating_add(pump.frames());
            Ok(Answer::later(move |host: &mut H| {
                if host.counters().frame < due { Poll::Pending } else { Poll::Ready(Ok(Empty {})) }
            }))
        })
}

/// TiXL's clients expect a .NET version: `1.2.3-beta` becomes `1.2.3.0`.
fn four_parts(version: &str) -> String {
    let numbers = version.split(['-', '+']).next().unwrap_or_default().split('.');
    numbers.chain(std::iter::repeat("0")).take(4).collect::<Vec<_>>().join(".")
}
