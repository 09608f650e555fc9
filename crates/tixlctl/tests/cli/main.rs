//! `tixlctl` as its users run it, against real editors. Each topic has a file.

mod harness;
mod mcp_client;
mod mcp_listing;
mod usage;
mod editing;
mod lifecycle;
mod looking;
mod mcp_faults;
mod mcp_tools;
mod tixl;
