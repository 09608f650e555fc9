//! A typed, blocking client for the TiXL Debug Protocol.
