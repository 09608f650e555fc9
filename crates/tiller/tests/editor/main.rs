//! The editor, tested through the protocol. Each test starts an editor of its own.

mod checklists;
mod harness;
mod reload;
mod tixl;
