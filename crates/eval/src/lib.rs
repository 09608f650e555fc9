//! Tiller's operator interface and cached evaluator.
