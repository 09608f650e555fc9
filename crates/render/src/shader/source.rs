//! Joins a shader with what it imports, and maps positions back to the files.

use std::ops::Range;

use include_dir::{Dir, include_dir};

use super::{Diagnostic, ErrorSearch};

static LIBRARY: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/wgsl");

const DIRECTIVE: &str = "#import";

/// A named piece of WGSL.
#[derive(Clone, Copy, Debug)]
pub struct SourceFile<'a> {
    /// What diagnostics call the file.
    pub name: &'a str,
    pub text: &'a str,
}

/// The shared helpers: each one's import name and text.
pub fn library() -> impl Iterator<Item = (&'static str, &'static str)> {
    LIBRARY
        .files()
        .filter_map(|file| Some((file.path().file_stem()?.to_str()?, file.contents_utf8()?)))
}

/// The names that `text` imports directly.
pub fn imports(text: &str) -> Vec<String> {
    directives(&without_comments(text.trim_start_matches('\u{feff}')))
        .map(|(_, name)| name.to_owned())
        .collect()
}

struct Part {
    name: String,
    text: String,
    /// Where the file starts in the joined code.
    start: usize,
    shared: bool,
}

/// A shader followed by its imports. Comments and directives are blanked, so every byte keeps its place.
pub(super) struct Joined {
    pub code: String,
    /// The imports that were not found.
    pub unknown_imports: Vec<Diagnostic>,
    parts: Vec<Part>,
}

impl Joined {
    /// `local` finds the author's own files, which hide shared helpers of the same name.
    pub fn new<'a>(main: SourceFile<'_>, local: &dyn Fn(&str) -> Option<SourceFile<'a>>) -> Self {
        let part = |name: &str, text: &str, shared| {
            let text = text.trim_start_matches('\u{feff}').to_owned();
            Part { name: name.to_owned(), text, start: 0, shared }
        };
        let parts = vec![part(main.name, main.text, false)];
        let mut joined = Self { code: String::new(), unknown_imports: Vec::new(), parts };
        let mut next = 0;
        while let Some(current) = joined.parts.get_mut(next) {
            current.start = joined.code.len();
            let (start, shared) = (current.start, current.shared);
            let code = without_comments(&current.text);
            // Only the top level takes this, so what a file leaves open is an error in that file and not in the next.
            joined.code.extend([code.as_str(), &format!("\n        alias _end{next} = f32;\n")]);
            for (line, name) in directives(&code) {
                let own = if shared {
                    None
                } else {
                    local(name).filter(|file| file.name != joined.parts[next].name)
                };
                let found = own.map(|file| part(file.name, file.text, false)).or_else(|| {
                    let (_, text) = library().find(|(known, _)| *known == name)?;
                    Some(part(&format!("<{name}>"), text, true))
                });
                match found {
                    Some(new) if joined.parts.iter().all(|part| part.name != new.name) => {
                        joined.parts.push(new)
                    }
                    Some(_) => {}
                    None if joined.unknown_imports.len() == ErrorSearch::MAX_ERRORS => {}
                    None => {
                        let error = joined.diagnostic(start + line.start, unknown_import(name));
                        joined.unknown_imports.push(error);
                    }
                }
                blank(&mut joined.code, start + line.start..start + line.end);
            }
            next += 1;
        }
        joined
    }

    pub fn main(&self) -> SourceFile<'_> {
        SourceFile { name: &self.parts[0].name, text: &self.parts[0].text }
    }

    /// Whether the byte at `offset` comes from a shared helper rather than from the author.
    pub fn is_shared(&self, offset: usize) -> bool {
        self.part_at(offset).shared
    }

    pub fn own_file_at(&self, offset: usize) -> Option<(SourceFile<'_>, usize)> {
        let part = Some(self.part_at(offset)).filter(|part| !part.shared)?;
        Some((SourceFile { name: &part.name, text: &part.text }, offset - part.start))
    }

    pub fn diagnostic(&self, offset: usize, message: String) -> Diagnostic {
        let part = self.part_at(offset);
        let (offset, end) = (offset - part.start, part.text.trim_end().len());
        let message = match offset >= end {
            true => message.replace("\"alias\"", "the end of the file"),
            false => message,
        };
        Diagnostic::at(&part.name, &part.text, offset.min(end), message)
    }

    fn part_at(&self, offset: usize) -> &Part {
        // Files that wait their turn still start at 0, like the main one.
        self.parts.iter().rfind(|part| (1..=offset).contains(&part.start)).unwrap_or(&self.parts[0])
    }
}

fn unknown_import(name: &str) -> String {
    let known: Vec<_> = library().map(|(name, _)| name).collect();
    format!(
        "cannot import `{name}`: there is no `{name}.wgsl`, and the shared helpers are {}",
        known.join(", ")
    )
}

/// Each `#import` line of comment-free code: its extent and the name it asks for.
fn directives(code: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    code.match_indices(DIRECTIVE).map(|(start, _)| {
        let end = code[start..].find('\n').map_or(code.len(), |length| start + length);
        let name =
            code[start + DIRECTIVE.len()..end].trim().trim_end_matches(';').trim_matches('"');
        (start..end, name.trim_end_matches(".wgsl"))
    })
}

/// `code` with `vec3f(0)` for `vec3f()` and its like. naga 30 does not take the short form apart in a constant such as
/// `vec4f(vec3f(), 1.0)`, and the SPIR-V that it then writes loses the device.
pub(super) fn with_zeros_spelt_out(code: &str) -> String {
    let mut spelt = String::with_capacity(code.len());
    let mut zero = "";
    for piece in code.split_inclusive('(') {
        spelt.extend([if piece.trim_start().starts_with(')') { zero } else { "" }, piece]);
        let head = piece.trim_end_matches('(').trim_end();
        let generic = head.strip_suffix('>').and_then(|head| head.rsplit_once('<'));
        let (name, scalar) = generic.unwrap_or((head, ""));
        let name = name.trim_end().rsplit(|c| !is_in_word(c)).next().unwrap_or_default();
        zero = match (name.trim_end_matches(['f', 'i', 'u']), scalar.trim()) {
            ("vec2" | "vec3", "" | "f32" | "i32" | "u32") if name.len() <= 5 => "0",
            ("vec2" | "vec3", "bool") => "false",
            _ => "",
        };
    }
    spelt
}

pub(super) fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Overwrites `range` with spaces.
pub(super) fn blank(code: &mut String, range: Range<usize>) {
    code.replace_range(range.clone(), &" ".repeat(range.len()));
}

/// `text` with spaces in place of its comments. WGSL has no strings, and its block comments nest.
fn without_comments(text: &str) -> String {
    let mut code = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(slash) = rest.find('/') {
        code.push_str(&rest[..slash]);
        rest = &rest[slash..];
        let length = match rest.as_bytes().get(1) {
            Some(b'/') => Some(rest.find('\n').unwrap_or(rest.len())),
            Some(b'*') => match block_comment_length(rest) {
                // The parser reports a comment that never ends.
                None => break,
                length => length,
            },
            _ => None,
        };
        match length {
            Some(length) => code
                .extend(rest[..length].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' })),
            None => code.push('/'),
        }
        rest = &rest[length.unwrap_or(1)..];
    }
    code + rest
}

fn block_comment_length(text: &str) -> Option<usize> {
    let (mut depth, mut at) = (0, 0);
    loop {
        match text.as_bytes().get(at..at + 2)? {
            b"/*" => (depth, at) = (depth + 1, at + 2),
            b"*/" if depth == 1 => return Some(at + 2),
            b"*/" => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
}
