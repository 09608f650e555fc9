//! Serves the TiXL Debug Protocol from any frame loop.
