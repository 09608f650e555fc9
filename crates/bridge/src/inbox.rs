//! Cuts a connection's bytes into lines.

const BOM: &[u8] = "\u{feff}".as_bytes();
const TLS_HANDSHAKE: u8 = 0x16;

/// A buffer that has grown past this is freed once it is empty.
pub(crate) const KEPT_CAPACITY: usize = 256 << 10;

/// What comes next on a connection.
#[derive(Debug, PartialEq)]
pub enum Next<'a> {
    /// A line without its BOM and outer whitespace. It may be empty.
    Line(&'a [u8]),
    /// A line past the limit. The rest of it is skipped.
    TooLong,
    /// HTTP or TLS: a web page may be behind it.
    Foreign,
    /// Nothing until more bytes arrive.
    Incomplete,
}

#[derive(Default)]
pub struct Inbox {
    bytes: Vec<u8>,
    /// Where the next line starts.
    start: usize,
    /// How many bytes from `start` are known to hold no line break.
    scanned: usize,
    skipping: bool,
    started: bool,
}

impl Inbox {
    pub fn push(&mut self, bytes: &[u8]) {
        self.bytes.drain(..std::mem::take(&mut self.start));
        self.bytes.extend_from_slice(bytes);
    }

    /// The bytes that wait to be served.
    pub fn held(&self) -> usize {
        self.bytes.len() - self.start
    }

    pub fn next(&mut self, limit: usize) -> Next<'_> {
        if self.held() == 0 {
            self.bytes.clear();
            self.bytes.shrink_to(KEPT_CAPACITY);
            self.start = 0;
            return Next::Incomplete;
        }
        let rest = &self.bytes[self.start..];
        if !std::mem::replace(&mut self.started, true) && rest.first() == Some(&TLS_HANDSHAKE) {
            return Next::Foreign;
        }
        let end = memchr::memchr(b'\n', &rest[self.scanned..]).map(|offset| self.scanned + offset);
        let length = end.unwrap_or(rest.len());
        if end.is_none() && length <= limit && !self.skipping {
            self.scanned = length;
            return Next::Incomplete;
        }
        let line = &self.bytes[self.start..][..length];
        self.start += length + usize::from(end.is_some());
        self.scanned = 0;
        let line = line.trim_prefix(BOM).trim_ascii();
        match std::mem::replace(&mut self.skipping, end.is_none()) {
            true => Next::Line(&[]),
            false if is_http(line) => Next::Foreign,
            false if length > limit => Next::TooLong,
            false => Next::Line(line),
        }
    }
}

/// Whether this is an HTTP request line, or the start of one.
fn is_http(line: &[u8]) -> bool {
    let verb = line.iter().take_while(|byte| byte.is_ascii_alphabetic() || **byte == b'-').count();
    let rest = &line[verb..];
    verb > 0 && (rest.starts_with(b" /") || memchr::memmem::find(rest, b" HTTP/").is_some())
}
