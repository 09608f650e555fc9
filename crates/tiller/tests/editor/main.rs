//! The editor, tested through the protocol. Each test starts an editor of its own.

mod bad_input;
mod batch;
mod checklists;
mod contract;
mod diagnose;
mod differences;
mod drawing;
mod editing;
mod export;
mod faults;
#[cfg(unix)]
mod files;
mod harness;
mod limits;
mod looking;
mod models;
mod nesting;
mod operator_reference;
mod points;
mod projects;
mod reload;
mod soak;
mod time;
mod tixl;
mod tixl_pictures;
mod ui;
mod window;
