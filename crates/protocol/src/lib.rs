//! The TiXL Debug Protocol as typed methods, replies and errors.
