//! What needs no editor: help, wrong usage, and editors that are absent or silent.

use std::net::TcpListener;

use crate::harness::Desk;

#[test]
fn help_comes_from_the_method_declarations() {
    let desk = Desk::new();
    desk.run(&["--help"]).exits(0).says("Adds an operator").says("Exit codes");
    desk.run(&["shot", "--help"])
        .exits(0)
        .says("--fit")
        .says("Aim the camera")
        .says("Calls the method screenshot");
    desk.run(&["describe", "addOp"]).exits(0).says("symbolName?: string");
}

#[test]
fn completions_cover_subcommands_and_their_options() {
    for shell in ["bash", "zsh", "fish"] {
        Desk::new()
            .run(&["completions", shell])
            .exits(0)
            .says("since-last")
            .says("include-defaults");
    }
}

#[test]
fn wrong_usage_exits_2_before_looking_for_an_editor() {
    let desk = Desk::new();
    desk.run(&[]).exits(2).says("Usage");
    desk.run(&["grpah"]).exits(2).says("graph");
    desk.run(&["pump", "three"]).exits(2).says("whole number");
    desk.run(&["set", "cube", "2"]).exits(2).says("OPERATOR.INPUT");
    desk.run(&["call", "ping", "{oops"]).exits(2).says("JSON object");
    desk.run(&["dispatch", "AddOp", "[1]"]).exits(2).says("JSON object");
    desk.run(&["logs", "--min-level", "loud"]).exits(2).says("warn");
    desk.run(&["batch", "absent.json"]).exits(2).says("absent.json");
    desk.run(&["sheet", "out.png", "--count", "101"]).exits(2).says("1 to 100 tiles");
    desk.run(&["sheet", "out.png", "--times", "nan"]).exits(2).says("expected a number");
    desk.run(&["render", "_Tests", "-o", "a.gif", "--fps", "inf"])
        .exits(2)
        .says("expected a number");
    desk.run(&["--timeout", "-1", "ping"]).exits(2);
}

#[test]
fn not_running_and_not_answering_are_told_apart() {
    let mut desk = Desk::new();
    desk.run(&["ping"]).exits(3).says("no editor is running");
    desk.run(&["--json", "ping"]).exits(3).says(r#""code":"NOT_RUNNING""#);

    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    desk.port = silent.local_addr().unwrap().port();
    desk.run(&["ping", "--timeout", "0.05"]).exits(3).says("is not answering");
}
