//! Signed distance fields.

use std::sync::Arc;

/// A signed distance field, as WGSL that its consumer compiles.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Field {
    /// The field's shader code.
    pub code: Arc<str>,
}
