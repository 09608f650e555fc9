//! Doc comments: help text with `@annotations` in it.

use std::str::FromStr;

use tiller_render::shader::{Diagnostic, SourceFile};

pub type Parsed<T> = Result<T, Diagnostic>;

/// A position in a file, for reporting errors.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub file: SourceFile<'a>,
    pub offset: usize,
}

impl Place<'_> {
    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::at(self.file.name, self.file.text, self.offset, message)
    }
}

/// `@name` or `@name(arguments)`.
#[derive(Clone, Copy)]
pub struct Annotation<'a> {
    pub name: &'a str,
    /// What is between the parentheses.
    pub text: &'a str,
    place: Place<'a>,
}

impl<'a> Annotation<'a> {
    /// The text split at the commas that are not inside quotes or further parentheses.
    pub fn arguments(self) -> Vec<&'a str> {
        let mut nesting = Nesting::default();
        let parts = self.text.split(move |c| nesting.is_outside_after(c) && c == ',');
        parts.map(str::trim).filter(|part| !part.is_empty()).collect()
    }

    /// The same annotation, reduced to a part of its text.
    pub fn with_text(self, text: &'a str) -> Self {
        Self { text, ..self }
    }

    /// Exactly `N` numbers.
    pub fn numbers<T: FromStr, const N: usize>(self) -> Parsed<[T; N]> {
        let numbers: Option<Vec<T>> =
            self.arguments().iter().map(|text| text.parse().ok()).collect();
        numbers
            .and_then(|numbers| numbers.try_into().ok())
            .ok_or_else(|| self.error(format!("takes {N} numbers")))
    }

    /// An error that reads "`@name` " and then `complaint`.
    pub fn error(self, complaint: impl std::fmt::Display) -> Diagnostic {
        self.place.error(format!("`@{}` {complaint}", self.name))
    }
}

/// The doc comment of one declaration. Take the annotations that make sense there, then [`Doc::finish`] it.
pub struct Doc<'a> {
    /// Where the declaration is.
    pub place: Place<'a>,
    words: Vec<&'a str>,
    annotations: Vec<Annotation<'a>>,
    understood: Vec<&'static str>,
}

impl<'a> Doc<'a> {
    /// The comments that start with `marker`, on the lines above the declaration at `place` and at the end of its own.
    pub fn of_declaration(place: Place<'a>, marker: &str) -> Parsed<Self> {
        let (text, comment) = (place.file.text, &marker[..2]);
        let line_start =
            |offset: usize| text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
        // WGSL attributes may stand between a comment and what it is about.
        let is_attributes = |text: &str| {
            text.split_inclusive(')')
                .all(|part| matches!(part.trim().chars().next(), None | Some('@')))
        };
        let mut start = line_start(place.offset);
        let leads_its_line = !text[start..place.offset].contains([':', '{', ';']);
        while leads_its_line && start > 0 {
            let above = text[line_start(start - 1)..start].trim();
            if !above.starts_with(comment) && (above.is_empty() || !is_attributes(above)) {
                break;
            }
            start = line_start(start - 1);
        }
        let end =
            text[place.offset..].find('\n').map_or(text.len(), |length| place.offset + length);
        Self::read(place, start..end, marker)
    }

    /// The comments that start with `marker` at the top of the file: up to its first code, or the first blank line
    /// after one of them. `#import` lines do not count as code.
    pub fn of_file(file: SourceFile<'a>, marker: &str) -> Parsed<Self> {
        let mut begun = false;
        let header = file.text.split_inclusive('\n').take_while(|line| {
            let line = line.trim();
            begun |= line.starts_with(marker);
            line.starts_with(&marker[..2]) || line.starts_with('#') || (line.is_empty() && !begun)
        });
        Self::read(Place { file, offset: 0 }, 0..header.map(str::len).sum(), marker)
    }

    fn read(place: Place<'a>, range: std::ops::Range<usize>, marker: &str) -> Parsed<Self> {
        let mut doc =
            Self { place, words: Vec::new(), annotations: Vec::new(), understood: Vec::new() };
        let mut end = range.start;
        for line in place.file.text[range].split_inclusive('\n') {
            end += line.len();
            if let Some(text) =
                line.find(&marker[..2]).and_then(|at| line[at..].strip_prefix(marker))
            {
                doc.read_line(text, end)?;
            }
        }
        Ok(doc)
    }

    /// `end` is the offset at which `line` ends.
    fn read_line(&mut self, line: &'a str, end: usize) -> Parsed<()> {
        let mut rest = line.trim_start();
        while !rest.is_empty() {
            let place = Place { offset: end - rest.len(), ..self.place };
            let length = match rest
                .strip_prefix('@')
                .filter(|name| name.starts_with(char::is_alphabetic))
            {
                Some(after) => {
                    let (name, tail) = after.split_at(
                        after.find(|c: char| !c.is_alphanumeric()).unwrap_or(after.len()),
                    );
                    let list = parenthesised(tail)
                        .ok_or_else(|| place.error(format!("`@{name}(` has no `)` on its line")))?;
                    let text = list.get(1..list.len().saturating_sub(1)).unwrap_or_default().trim();
                    self.annotations.push(Annotation { name, text, place });
                    1 + name.len() + list.len()
                }
                None => {
                    let word = rest.split(char::is_whitespace).next().unwrap_or(rest);
                    self.words.push(word);
                    word.len()
                }
            };
            rest = rest[length..].trim_start();
        }
        Ok(())
    }

    pub fn take(&mut self, name: &'static str) -> Option<Annotation<'a>> {
        self.understood.push(name);
        let index = self.annotations.iter().position(|annotation| annotation.name == name)?;
        Some(self.annotations.remove(index))
    }

    /// Takes an annotation that has no arguments, and says whether it was there.
    pub fn flag(&mut self, name: &'static str) -> Parsed<bool> {
        match self.take(name) {
            Some(flag) if !flag.text.is_empty() => {
                Err(flag.error("takes no arguments; a value goes in `@default`"))
            }
            flag => Ok(flag.is_some()),
        }
    }

    /// The help text. An annotation that nobody took is an error.
    pub fn finish(self) -> Parsed<String> {
        let Some(stray) = self.annotations.first() else { return Ok(self.words.join(" ")) };
        Err(stray.error(match self.understood.as_slice() {
            known if known.contains(&stray.name) => "is given twice".to_owned(),
            [] => "means nothing here".to_owned(),
            known => format!("means nothing here; this takes @{}", known.join(", @")),
        }))
    }
}

/// The start of `text` from its `(` to the matching `)`: empty if it has no `(`, `None` if that stays open.
fn parenthesised(text: &str) -> Option<&str> {
    if !text.starts_with('(') {
        return Some("");
    }
    let mut nesting = Nesting::default();
    let close = text.find(|c| nesting.is_outside_after(c))?;
    Some(&text[..=close])
}

/// Follows parentheses and quotes through a text.
#[derive(Default)]
struct Nesting {
    depth: i32,
    quoted: bool,
    escaped: bool,
}

impl Nesting {
    fn is_outside_after(&mut self, c: char) -> bool {
        self.quoted ^= c == '"' && !self.escaped;
        self.escaped = c == '\\' && !self.escaped;
        self.depth += if self.quoted { 0 } else { i32::from(c == '(') - i32::from(c == ')') };
        self.depth == 0 && !self.quoted
    }
}
