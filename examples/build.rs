//! Rebuilds the program when an embedded example changes.

fn main() {
    println!("cargo::rerun-if-changed=../../examples");
}
