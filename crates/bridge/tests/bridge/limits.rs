//! Past a limit comes a refusal, or back-pressure.

use serde_json::json;
use tiller_bridge::Limits;

use crate::harness::{Server, column};

const MIB: usize = 1 << 20;

#[test]
fn a_long_line_is_refused_before_it_ends_and_then_skipped() {
    let server = Server::with(Limits { line_bytes: 100, ..Limits::default() });
    let mut client = server.connect();
    client.write(" ".repeat(101));
    assert_eq!(client.reply()["error"]["code"], "PARSE_ERROR");
    client.write(" ".repeat(MIB));
    let add = r#"{"method":"add"}"#;
    client.write(format!("{add}\n{add:101}\n{add:100}\n"));
    assert_eq!(column(&client.finish(), "/ok"), json!([false, true]));
    assert_eq!(server.count(), 1);
}

#[test]
fn a_connection_too_many_is_told_so_until_one_closes() {
    let server = Server::with(Limits { connections: 40, ..Limits::default() });
    let mut clients: Vec<_> = (0..40).map(|_| server.connect()).collect();
    let mut extra = server.connect();
    assert_eq!(extra.reply()["error"]["code"], "LIMIT_EXCEEDED");
    assert_eq!(extra.next(), None);
    assert!(clients.remove(0).finish().is_empty());
    assert_eq!(server.count(), 0);
}

#[test]
fn a_client_that_does_not_read_is_paused_and_loses_nothing() {
    const COUNT: usize = 200;
    let server = Server::start();
    let (mut deaf, mut other) = (server.connect(), server.connect());
    deaf.write(format!("{}\n", json!({ "method": "add", "pad": MIB / 8 })).repeat(COUNT));
    other.call(json!({ "method": "wait", "count": 1 }));
    // Each of these is a turn in which the other connection would run at least one request.
    for _ in 0..COUNT {
        other.call(json!({ "method": "ping" }));
    }
    assert!(server.count() < COUNT as u64);
    assert_eq!(deaf.finish().len(), COUNT);
}

#[test]
fn hoarding_connections_are_closed_but_one_may_hold_any_amount() {
    let server = Server::with(Limits { total_bytes: MIB / 4, ..Limits::default() });
    let (mut large, mut small) = (server.connect(), server.connect());
    large.write(" ".repeat(MIB));
    large.call(json!({ "method": "ping" }));

    large.write(" ".repeat(4 * MIB));
    // Each of these is a turn in which the server reads at least 64 KiB of that.
    for _ in 0..64 {
        small.call(json!({ "method": "ping" }));
    }
    small.write(" ".repeat(MIB / 2));
    assert_eq!(large.next(), None);
    small.call(json!({ "method": "ping" }));
}
