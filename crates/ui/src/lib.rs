//! The panels and window of the Tiller editor.
