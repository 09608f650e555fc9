//! Tiller's operator interface and cached evaluator.
//!
//! An operator is one declaration. Its slots, widgets, help and reference page all come from it:
//!
//! ```
//! use tiller_eval::{Cx, Eval, Library, Operator, Result};
//!
//! /// Swings between two values.
//! #[derive(Operator)]
//! #[output(Result, "The value now.")]
//! struct Swing {
//!     /// Swings in a bar.
//!     #[input(default = 1.0, range = 0.0..=8.0)]
//!     rate: f32,
//! }
//!
//! impl Eval for Swing {
//!     type Output = f32;
//!
//!     fn eval(self, cx: &mut Cx) -> Result<f32> {
//!         Ok((cx.time() as f32 * self.rate * std::f32::consts::TAU).sin())
//!     }
//! }
//!
//! Library::default().add::<Swing>("numbers");
//! ```
//!
//! [`Input`] lists the types that a field can have, and [`Cx`] what an operator can ask for. A result is cached on
//! what the operator read, so `eval` must depend on nothing else.

// Lets the derive macros name this crate from inside it.
extern crate self as tiller_eval;

mod assets;
mod context;
mod data;
mod evaluator;
mod library;
mod operator;
mod scope;
mod simulation;
mod status;
mod tixl_ids;

pub use assets::{Asset, AssetHost, AssetSource};
pub use context::Cx;
pub use data::{Choice, Data, Object, Slot};
pub use evaluator::{Evaluator, InstanceReport, MAX_PULLS, Target, View, World};
pub use library::Library;
pub use operator::{
    Declaration, Definition, Eval, Input, InputDeclaration, Inputs, Lazy, Operator, OutputData,
    Outputs, Sourced, Statefulness,
};
pub use scope::{Change, Variable};
pub use simulation::{
    FRAME_RATE, MAX_SIMULATED_SECONDS, Moment, Seek, Seeker, Stage, StateKey, TooFarToSimulate,
    next_frame,
};
pub use status::{Halt, Result, Severity, Status, StatusCode};
pub use tiller_derive::{Choice, Operator};
pub use tiller_graph::Usage;
pub use tixl_ids::Ids;
