//! Tiller's graph model: symbols, values, edits and undo. It knows no files, GPU or sockets.
//!
//! A [`Document`] holds graph [`Symbol`]s; a [`Catalog`] describes the operators that are made of code.
//! A [`Transaction`] validates changes and turns them into primitive [`Edit`]s, which a [`History`] undoes and a
//! journal stores. [`Document::take_touched`] tells an evaluator what they changed.

pub mod canvas;
mod child;
mod curve;
mod document;
mod edit;
mod error;
mod gradient;
mod history;
mod id;
mod json;
mod layout;
mod placeholder;
mod ranks;
mod signature;
mod symbol;
mod transaction;
mod traverse;
mod value;
mod weight;

pub use child::{Animation, Child, TimeClip};
pub use curve::{Curve, Extrapolation, Handle, Interpolation, Key};
pub use document::{Document, Touched};
pub use edit::{Change, Edit};
pub use error::GraphError;
pub use gradient::{Gradient, GradientInterpolation, GradientStep};
pub use history::{History, Step};
pub use id::{ChildId, SlotId, SymbolId};
pub use json::{Origin, Style, ValueError, member};
pub use signature::{Catalog, Choices, InputDef, OutputDef, Signature, Usage};
pub use symbol::{Source, Symbol, Target, Wire};
pub use tiller_spelling as spelling;
pub use transaction::{Fragment, MAX_NAME_LENGTH, Transaction, WireIndex, unused_name};
pub use value::{Type, Value, widen};
