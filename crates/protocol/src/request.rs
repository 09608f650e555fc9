//! Request lines: splitting one into its fields, and writing one.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::lenient::{self, Fields};
use crate::{Error, ErrorCode, Method};

/// How deep arrays and objects may nest in a request.
pub const MAX_NESTING: usize = 64;

/// How many values a request may hold. A parsed value takes far more memory than its text.
pub const MAX_VALUES: usize = 2_000_000;

/// A request line split into its top-level fields. The values stay text until [`params`](Self::params) reads them.
#[derive(Clone, Debug)]
pub struct Request<'a> {
    id: &'a str,
    method: Result<std::borrow::Cow<'a, str>, Error>,
    pub(crate) fields: Fields<'a>,
}

impl<'a> Request<'a> {
    /// Splits a line. Fails with `PARSE_ERROR` unless it is one JSON object within [`MAX_NESTING`] and
    /// [`MAX_VALUES`].
    pub fn parse(line: &'a [u8]) -> Result<Self, Error> {
        let refuse = |detail: String| Error::new(ErrorCode::ParseError, detail);
        let text = str::from_utf8(line)
            .map_err(|error| refuse(format!("The line is not UTF-8: {error}.")))?;
        check_size(line).map_err(refuse)?;
        let mut fields = Fields::split(text)
            .map_err(|error| refuse(format!("The line is not a JSON object: {error}.")))?;
        let id = fields.take("id").unwrap_or("null");
        let method = match fields.take("method") {
            None | Some("null") => {
                Err(Error::new(ErrorCode::MissingMethod, "The request has no 'method'."))
            }
            Some(json) => lenient::unquote(json).ok_or_else(|| {
                Error::new(
                    ErrorCode::UnknownMethod,
                    format!("'method' must be a name, not {json:.80}."),
                )
            }),
        };
        Ok(Self { id, method, fields })
    }

    pub(crate) fn new(method: &'static str, fields: Fields<'a>) -> Self {
        Self { id: "null", method: Ok(method.into()), fields }
    }

    /// The `id` as JSON text, to be echoed: `null` when there is none.
    pub fn id(&self) -> &'a str {
        self.id
    }

    /// The method's name. Fails with `MISSING_METHOD`, or `UNKNOWN_METHOD` when it is not a string.
    pub fn method(&self) -> Result<&str, Error> {
        self.method.as_deref().map_err(Error::clone)
    }

    /// Reads the parameters. `null` counts as omitted, and numbers and booleans may be quoted. An error names the
    /// field and, for an unknown one, the nearest spelling.
    pub fn params<T: DeserializeOwned>(&self) -> Result<T, Error> {
        lenient::read(&self.fields)
    }
}

fn check_size(line: &[u8]) -> Result<(), String> {
    let (mut depth, mut values, mut in_string, mut escaped) = (0_usize, 0, false, false);
    for &byte in line {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = true,
            b'"' => in_string = !in_string,
            _ if in_string => {}
            b'[' | b'{' if depth == MAX_NESTING => {
                return Err(format!("The request nests more than {MAX_NESTING} levels deep."));
            }
            b'[' | b'{' => (depth, values) = (depth + 1, values + 1),
            b']' | b'}' => depth = depth.saturating_sub(1),
            b',' => values += 1,
            _ => {}
        }
    }
    if values > MAX_VALUES {
        Err(format!("The request holds more than {MAX_VALUES} values."))
    } else {
        Ok(())
    }
}

#[derive(Serialize)]
struct Envelope<'a, I, P> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<I>,
    method: &'a str,
    #[serde(flatten)]
    params: P,
}

/// Appends a request line to `out`. `params` must serialise as an object.
pub fn write_request(
    out: &mut Vec<u8>,
    id: impl Serialize,
    method: &str,
    params: impl Serialize,
) -> Result<(), Error> {
    let start = out.len();
    if let Err(error) = serde_json::to_writer(&mut *out, &Envelope { id: Some(id), method, params })
    {
        out.truncate(start);
        return Err(Error::invalid_param(format!(
            "The parameters are not a JSON object: {error}."
        )));
    }
    // Embedded raw JSON may span lines. A line break in valid JSON is always whitespace.
    out[start..].iter_mut().filter(|byte| **byte == b'\n').for_each(|byte| *byte = b' ');
    out.push(b'\n');
    Ok(())
}

impl crate::RawJson {
    /// A request without an id, as a step of a [`Batch`](crate::Batch).
    pub fn request<M: Method>(params: &M) -> Result<Self, Error> {
        Self::of(&Envelope { id: None::<()>, method: M::NAME, params })
    }
}
