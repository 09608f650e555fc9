//! A run's outcome as terminal text, JSON, JUnit XML or an HTML page.

mod html;
mod json;
mod junit;
mod text;

pub use html::html;
pub use json::json;
pub use junit::junit;
pub use text::{cue_text, summary};
