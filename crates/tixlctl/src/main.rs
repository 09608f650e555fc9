//! CLI, MCP server and test runner for the TiXL Debug Protocol.

fn main() {}
