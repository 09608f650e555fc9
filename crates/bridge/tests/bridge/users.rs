//! Other users of the machine are kept out. Acting as one takes root.

use std::os::unix::process::CommandExt;
use std::process::Command;

use serde_json::json;

use crate::harness::Server;

const NOBODY: u32 = 65534;

#[test]
fn another_user_is_refused_even_if_it_leaves_at_once() {
    if !rustix::process::geteuid().is_root() {
        return eprintln!("skipped: only root can connect as another user");
    }
    let server = Server::start();
    let send = format!(
        r#"exec 3<>/dev/tcp/127.0.0.1/{}; echo '{{"method":"add"}}' >&3"#,
        server.address.port()
    );
    let run = |script: &str, uid| {
        Command::new("bash").args(["-c", script]).current_dir("/").uid(uid).output().unwrap()
    };
    let send_and_read = format!("{send}; head -1 <&3");

    run(&send, NOBODY);
    let refusal: serde_json::Value =
        serde_json::from_slice(&run(&send_and_read, NOBODY).stdout).unwrap();
    assert_eq!(refusal["error"]["code"], json!("FORBIDDEN"));
    assert_eq!(server.count(), 0);
    run(&send_and_read, 0);
    assert_eq!(server.count(), 1);
}
