//! Tiller's graph model: symbols, values, edits and undo.
