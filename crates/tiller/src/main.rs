//! A node-graph graphics editor that programs drive over the TiXL Debug Protocol.

fn main() {}
