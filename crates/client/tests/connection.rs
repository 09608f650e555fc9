//! The client against scripted servers that answer late, out of order, wrongly or not at all.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::time::Duration;

use serde_json::{Value, json};
use tiller_client::{Client, Error};

struct Peer(BufReader<TcpStream>);

impl Peer {
    fn read(&mut self) -> Value {
        let mut line = String::new();
        self.0.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap()
    }

    fn write(&mut self, text: &str) {
        self.0.get_mut().write_all(text.as_bytes()).unwrap();
    }
}

/// A reply whose result is the request itself.
fn echo(request: &Value) -> String {
    let reply = json!({"ok": true, "result": request, "id": request["id"], "frame": 1, "playbackFrame": 0, "structureVersion": 2});
    format!("{reply}\n")
}

fn pair() -> (Client, Peer) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let client = Client::connect(listener.local_addr().unwrap().port()).unwrap();
    (client, Peer(BufReader::new(listener.accept().unwrap().0)))
}

#[test]
fn a_reply_that_missed_its_deadline_is_not_taken_for_the_next() {
    let (mut client, mut peer) = pair();
    let late = echo(&json!({"id": 1, "method": "slow"}));
    let (head, tail) = late.split_at(20);
    peer.write(head);
    client.set_timeout(Duration::from_millis(20));
    assert!(
        matches!(client.call_raw("slow", json!({})), Err(Error::NotAnswering { method, .. }) if method == "slow")
    );

    peer.write(&(tail.to_owned() + &echo(&json!({"id": 2, "method": "next"}))));
    client.set_timeout(Duration::MAX);
    assert_eq!(client.call_raw("next", json!({})).unwrap()["method"], "next");
}

#[test]
fn pipelined_replies_that_overtake_each_other_are_put_back_in_order() {
    let (mut client, mut peer) = pair();
    std::thread::spawn(move || {
        let requests = [peer.read(), peer.read(), peer.read()];
        requests.iter().rev().for_each(|request| peer.write(&echo(request)));
    });
    let responses = client
        .pipeline(&["a", "b", "c"].map(|method| json!({"id": "same", "method": method})))
        .unwrap();
    let methods: Vec<Value> = responses
        .into_iter()
        .map(|response| response.into_result().unwrap()["method"].take())
        .collect();
    assert_eq!(methods, ["a", "b", "c"]);
}

#[test]
fn a_pipeline_larger_than_the_socket_buffers_does_not_deadlock() {
    let (mut client, mut peer) = pair();
    let requests = vec![json!({"method": "big", "text": "x".repeat(100_000)}); 200];
    std::thread::spawn(move || {
        for _ in 0..200 {
            let request = peer.read();
            peer.write(&echo(&request));
        }
    });
    assert_eq!(client.pipeline(&requests).unwrap().len(), 200);
}

#[test]
fn a_closed_connection_leaves_the_fate_of_the_request_open() {
    let (mut client, peer) = pair();
    assert!(client.is_open());
    drop(peer);
    let error = client.call_raw("addOp", json!({})).unwrap_err();
    assert!(
        error.is_unreachable()
            && error.to_string().contains("addOp, which may or may not have run"),
        "{error}"
    );
    assert!(!client.is_open());
}

#[test]
fn another_kind_of_server_is_named_as_such() {
    let (mut client, mut peer) = pair();
    peer.write("HTTP/1.1 400 Bad Request\r\n");
    assert!(matches!(client.call_raw("ping", json!({})), Err(Error::BadReply { .. })));
}
