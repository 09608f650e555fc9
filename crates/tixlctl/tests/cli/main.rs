//! `tixlctl` as its users run it, against real editors. Each topic has a file.

mod cue_baselines;
mod cue_examples;
mod cue_language;
mod cue_recording;
mod cue_runner;
mod editing;
mod examples;
mod harness;
mod import;
mod lifecycle;
mod looking;
mod mcp_client;
mod mcp_faults;
mod mcp_listing;
mod mcp_tools;
mod new_operator;
mod render;
mod tixl;
mod usage;
