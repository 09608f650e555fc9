//! Lines in, envelopes out.

use serde_json::json;

use crate::harness::{Server, column};

#[test]
fn files_as_people_save_them_read_like_clean_ones() {
    let server = Server::start();
    let mut client = server.connect();
    client.write(
        "\u{feff}{\"id\":1,\"method\":\"ping\"}\r\n\r\n \t\n {\"id\":\"é\",\"method\":\"ping\"} \n",
    );
    client.write(r#"{"id":{"a":[1.50]},"method":"ping"}"#);
    assert_eq!(column(&client.finish(), "/id"), json!([1, "é", { "a": [1.5] }]));
}

#[test]
fn a_request_may_arrive_a_byte_at_a_time_while_others_are_served() {
    let server = Server::start();
    let (mut slow, mut other) = (server.connect(), server.connect());
    for byte in "\u{feff}{\"id\":\"é\",\"method\":\"add\"}\n".bytes() {
        slow.write([byte]);
        other.call(json!({ "method": "ping" }));
    }
    assert_eq!(slow.reply()["id"], "é");
}

#[test]
fn bad_lines_get_errors_on_a_connection_that_stays_open() {
    let server = Server::start();
    let mut client = server.connect();
    client.write(
        b"not json\n[1]\n\xff\n{\"id\":1}\n{\"id\":2,\"method\":null}\n{\"id\":3,\"method\":7}\n",
    );
    client.write(format!(
        "{{\"id\":4,\"method\":\"Ping\"}}\n{}\n{{\"id\":5,\"method\":\"ping\"}}\n{{\"id\":6",
        "[".repeat(99_999)
    ));
    let replies = client.finish();
    let [parse, missing, unknown] = ["PARSE_ERROR", "MISSING_METHOD", "UNKNOWN_METHOD"];
    let codes =
        json!([parse, parse, parse, missing, missing, unknown, unknown, parse, null, parse]);
    assert_eq!(column(&replies, "/error/code"), codes);
    assert_eq!(column(&replies, "/id"), json!([null, null, null, 1, 2, 3, 4, null, 5, null]));
    assert!(replies[6]["error"]["detail"].as_str().unwrap().contains("Did you mean 'ping'?"));
}

#[test]
fn http_and_tls_are_closed_before_anything_runs() {
    let server = Server::with(tiller_bridge::Limits { line_bytes: 100, ..Default::default() });
    let long_address = format!("POST /{} HTTP/1.1\r\n\r\n", "a".repeat(999));
    for opening in [
        "POST / HTTP/1.1\r\nHost: x\r\n\r\n",
        "PRI * HTTP/2.0\r\n\r\n",
        &long_address,
        "\x16\x03\x01\n",
    ] {
        let mut client = server.connect();
        client.write(format!("{opening}{{\"method\":\"add\"}}\n"));
        assert_eq!(client.next(), None, "{opening}");
    }
    assert_eq!(server.count(), 0);
}

#[test]
fn a_panic_fails_only_its_request() {
    let server = Server::start();
    let mut client = server.connect();
    for later in [false, true] {
        client.send(json!({ "method": "panic", "later": later }));
        assert_eq!(client.reply()["error"]["code"], "INTERNAL_ERROR");
    }
    let tally = client.call(json!({ "method": "read" }));
    assert_eq!([&tally["panics"], &tally["begun"], &tally["ended"]], [2, 3, 2]);
}

#[test]
fn each_run_has_its_own_identity() {
    let [first, second] =
        [(); 2].map(|()| Server::start().connect().call(json!({ "method": "getVersion" })));
    assert_eq!(
        (&first["protocolVersion"], &first["editorVersion"]),
        (&json!(1), &json!("1.2.3.0"))
    );
    assert_ne!(first["instanceId"], second["instanceId"]);
}
