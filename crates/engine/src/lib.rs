//! Tiller's editor: its state, its clock and a handler for every method. It knows no window.
//!
//! One thread owns the [`Engine`] and runs the [`Editor`] loop, which sleeps until a request, a worker or a
//! [`Frontend`] wakes it. Every change to a graph goes through `Engine::edit`. A handler that has to wait returns a
//! task, which holds back only its own connection.
//!
//! To add a method, declare it in the protocol crate, write its handler under `methods/` and give it a line in the
//! table in `methods/mod.rs`.

mod activity;
mod calls;
mod causes;
mod clock;
mod diagnose;
mod edit;
mod editor;
mod engine;
mod error;
mod export;
mod files;
mod frontend;
mod instance;
mod look;
mod methods;
mod pacing;
mod projects;
mod recorder;
mod reload;
mod seeking;
mod session;
mod snapshot;
mod task;
mod view;

pub use activity::{Activity, Call, ChangedOperator};
pub use clock::Clock;
pub use editor::{Editor, Options, Remote};
pub use engine::Engine;
pub use error::Result;
pub use frontend::Frontend;
pub use instance::Instance;
pub use look::{Look, resized};
pub use session::Session;
pub use task::Answer;
pub use tiller_bridge::Log;
pub use tiller_ops::library as built_in_operators;
pub use view::{Orbit, OutputView};
