//! Rebuilds the crate when an operator is added to the embedded folder.

fn main() {
    println!("cargo::rerun-if-changed=wgsl");
}
