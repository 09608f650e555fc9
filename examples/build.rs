//! Rebuilds the crate when an example changes.

fn main() {
    println!("cargo::rerun-if-changed=.");
}
