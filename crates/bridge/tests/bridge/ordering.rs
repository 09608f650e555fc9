//! A connection's requests run in order, and never hold up another's.

use std::io::Write;
use std::thread;

use serde_json::json;

use crate::harness::{Server, column};

const ADD: &str = "{\"method\":\"add\"}\n";

#[test]
fn a_waiting_request_holds_back_only_its_own_connection_even_after_a_half_close() {
    let server = Server::start();
    let mut client = server.connect();
    client.write(format!("{ADD}{{\"method\":\"wait\",\"open\":true}}\n{ADD}"));
    client.stream().shutdown(std::net::Shutdown::Write).unwrap();
    client.reply();
    assert_eq!(server.count(), 1);
    server.connect().call(json!({ "method": "open" }));
    let replies: Vec<_> = std::iter::from_fn(|| client.next()).collect();
    assert_eq!(column(&replies, "/result/count"), json!([1, 2]));
}

#[test]
fn a_task_that_works_in_slices_goes_on_by_itself_and_lets_others_in() {
    let server = Server::start();
    let (mut spinning, mut other) = (server.connect(), server.connect());
    spinning.send(json!({ "method": "spin" }));
    other.call(json!({ "method": "wait", "count": 1000 }));
    other.call(json!({ "method": "open" }));
    assert_eq!(spinning.reply()["ok"], true);
}

#[test]
fn pipelined_replies_come_in_order_and_in_bursts_that_were_made_durable_first() {
    const COUNT: usize = 20_000;
    let server = Server::start();
    let mut client = server.connect();
    let mut stream = client.stream();
    let writer = thread::spawn(move || stream.write_all(ADD.repeat(COUNT).as_bytes()));
    for expected in 1..=COUNT {
        assert_eq!(client.reply()["structureVersion"], expected);
    }
    writer.join().unwrap().unwrap();
    let tally = client.call(json!({ "method": "read" }));
    assert_eq!(tally["durable"], COUNT);
    assert!(tally["flushes"].as_u64().unwrap() < COUNT as u64 / 2, "{tally}");
}

#[test]
fn an_endless_flood_does_not_shut_others_out() {
    let server = Server::start();
    let flooder = server.connect();
    let (mut writing, mut reading) = (flooder.stream(), flooder.stream());
    thread::spawn(move || while writing.write_all(ADD.repeat(4096).as_bytes()).is_ok() {});
    thread::spawn(move || std::io::copy(&mut reading, &mut std::io::sink()));
    let mut other = server.connect();
    other.call(json!({ "method": "wait", "count": 1 }));
    for _ in 0..20 {
        other.call(json!({ "method": "ping" }));
    }
    flooder.stream().shutdown(std::net::Shutdown::Both).unwrap();
}

#[test]
fn the_requests_of_a_client_that_left_still_run() {
    let server = Server::start();
    let mut client = server.connect();
    client.call(json!({ "method": "ping" }));
    client.write(format!(
        "{{\"method\":\"wait\",\"open\":true}}\n{}{{\"method\":\"add\"",
        ADD.repeat(50)
    ));
    drop(client);
    let mut other = server.connect();
    other.call(json!({ "method": "open" }));
    assert_eq!(other.call(json!({ "method": "wait", "count": 50 }))["count"], 50);
}
