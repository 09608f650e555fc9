//! Numbers and JSON from the command line, a file or standard input.

use std::io::Read;
use std::path::Path;

use serde_json::{Map, Value};

use crate::failure::Usage;

/// The text of a file, or of standard input for `-`.
pub fn text(path: &Path) -> Result<String, Usage> {
    let mut bytes = Vec::new();
    let read = if path == "-" {
        std::io::stdin().read_to_end(&mut bytes)
    } else {
        std::fs::File::open(path).and_then(|mut file| file.read_to_end(&mut bytes))
    };
    read.map_err(|error| Usage(format!("cannot read {}: {error}", name(path))))?;
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into_owned()),
        (_, encoding, true) => {
            Err(Usage(format!("{} is not valid {}; save it as UTF-8", name(path), encoding.name())))
        }
    }
}

/// What messages call this source.
pub fn name(path: &Path) -> String {
    if path == "-" { "standard input".to_owned() } else { path.display().to_string() }
}

/// A parameter object given as JSON text, as `@FILE`, or as `-` for standard input. None is an empty one.
pub fn object(argument: Option<&str>) -> Result<Map<String, Value>, Usage> {
    let json = match argument {
        None => return Ok(Map::new()),
        Some("-") => text(Path::new("-"))?,
        Some(json) => json
            .strip_prefix('@')
            .map_or_else(|| Ok(json.to_owned()), |path| text(Path::new(path)))?,
    };
    serde_json::from_str(&json).map_err(|error| {
        Usage(format!("the parameters must be a JSON object, such as '{{\"name\":1}}': {error}"))
    })
}

/// A number that JSON can carry. It writes the others as `null`, which an editor takes for an omitted parameter.
pub fn finite(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|number: &f64| number.is_finite()).ok_or("expected a number")
}
