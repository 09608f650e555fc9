//! Tiller's editor state, clock and method handlers.
