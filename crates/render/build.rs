//! Rebuilds the crate when a file is added to the embedded shader library.

fn main() {
    println!("cargo::rerun-if-changed=wgsl");
}
