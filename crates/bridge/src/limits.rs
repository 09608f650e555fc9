//! What clients may ask of the bridge.

const MIB: usize = 1 << 20;

/// Bounds on what clients can make the bridge hold.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The longest request line, in bytes. A longer one gets `PARSE_ERROR` and is skipped.
    pub line_bytes: usize,
    /// How many connections may be open. One more gets `LIMIT_EXCEEDED` and is closed.
    pub connections: usize,
    /// How many bytes of replies a connection may leave unread before its requests have to wait.
    pub unread_reply_bytes: usize,
    /// How many bytes of requests and replies may be held for all connections but the one that holds the most. Past
    /// it, that one is closed.
    pub total_bytes: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            line_bytes: 32 * MIB,
            connections: 256,
            unread_reply_bytes: MIB,
            total_bytes: 128 * MIB,
        }
    }
}
