//! Splits a cue's text into JSON objects that remember their lines.

use jsonc_parser::common::Ranged;
use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::tokens::Token;
use jsonc_parser::{ParseOptions, Scanner, ScannerOptions, ast, parse_to_ast};
use serde_json::Value;

use super::Object;

/// A step as written. The steps under its `do` key are taken out into `body`.
pub(super) struct Written {
    pub line: usize,
    pub fields: Object,
    pub body: Option<Vec<Written>>,
}

/// A line number and what is wrong there.
pub(super) type SyntaxError = (usize, String);

const NOT_AN_OBJECT: &str = r#"a step is a JSON object, such as {"method": "ping"}"#;

pub(super) fn parse(text: &str) -> Result<Vec<Written>, SyntaxError> {
    let lines: Vec<_> = text
        .lines()
        .map(|line| if line.trim_start().starts_with('#') { "" } else { line })
        .collect();
    let text = lines.join("\n");
    let mut scanner = Scanner::new(&text, &ScannerOptions::default());
    let mut steps = Vec::new();
    let (mut depth, mut start, mut line) = (0_usize, 0, 1);
    while let Some(token) =
        scanner.scan().map_err(|error| (error.line_display(), explain(&error, &text)))?
    {
        if depth == 0 {
            line += text[start..scanner.token_start()].matches('\n').count();
            start = scanner.token_start();
        }
        match token {
            Token::CommentLine(_) | Token::CommentBlock(_) => {}
            Token::OpenBrace => depth += 1,
            _ if depth == 0 => return Err((line, NOT_AN_OBJECT.into())),
            Token::CloseBrace => {
                depth -= 1;
                if depth == 0 {
                    steps.push(parse_step(&text[start..scanner.token_end()], line)?);
                }
            }
            _ => {}
        }
    }
    if depth > 0 { Err((line, "this step's `{` is never closed".into())) } else { Ok(steps) }
}

/// Names an unexpected character, which may well be invisible or look like another.
fn explain(error: &ParseError, text: &str) -> String {
    // The error starts with the word that the character cuts short, if there is one.
    let rest = text.get(error.range().start..).unwrap_or_default();
    match (error.kind(), rest.chars().find(|&c| !c.is_alphanumeric() && !"-_".contains(c))) {
        (ParseErrorKind::UnexpectedToken, Some('\u{1b}')) => {
            "unexpected character U+001B (escape), as in a terminal's colour codes".into()
        }
        (ParseErrorKind::UnexpectedToken, Some(found)) => {
            format!("unexpected character U+{:04X} {found:?}", u32::from(found))
        }
        (kind, _) => kind.to_string(),
    }
}

fn parse_step(text: &str, first_line: usize) -> Result<Written, SyntaxError> {
    let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
    let parsed = parse_to_ast(text, &Default::default(), &options)
        .map_err(|error| (first_line + error.line_display() - 1, error.kind().to_string()))?;
    let lines =
        Lines { first_line, breaks: text.match_indices('\n').map(|(offset, _)| offset).collect() };
    lines.step(parsed.value.ok_or((first_line, NOT_AN_OBJECT.into()))?)
}

/// Turns offsets in one step's text into line numbers of the file.
struct Lines {
    first_line: usize,
    breaks: Vec<usize>,
}

impl Lines {
    fn of(&self, node: &impl Ranged) -> usize {
        self.first_line + self.breaks.partition_point(|&offset| offset < node.start())
    }

    fn step(&self, node: ast::Value) -> Result<Written, SyntaxError> {
        let line = self.of(&node);
        let ast::Value::Object(mut object) = node else { return Err((line, NOT_AN_OBJECT.into())) };
        let body = match object.take("do").map(|property| property.value) {
            Some(ast::Value::Array(steps)) => Some(
                steps.elements.into_iter().map(|step| self.step(step)).collect::<Result<_, _>>()?,
            ),
            Some(step) => Some(vec![self.step(step)?]),
            None => None,
        };
        Ok(Written { line, fields: self.object(object)?, body })
    }

    fn object(&self, object: ast::Object) -> Result<Object, SyntaxError> {
        let mut fields = Object::new();
        for property in object.properties {
            let line = self.of(&property.name);
            let key = property.name.into_string();
            if fields.contains_key(&key) {
                return Err((line, format!("`{key}` is given twice")));
            }
            fields.insert(key, self.value(property.value)?);
        }
        Ok(fields)
    }

    fn value(&self, node: ast::Value) -> Result<Value, SyntaxError> {
        Ok(match node {
            ast::Value::NullKeyword(_) => Value::Null,
            ast::Value::BooleanLit(flag) => flag.value.into(),
            ast::Value::StringLit(text) => text.value.into(),
            ast::Value::NumberLit(number) => {
                Value::Number(number.value.parse().map_err(|_| {
                    (self.of(&number), format!("{} is no JSON number", number.value))
                })?)
            }
            ast::Value::Array(array) => Value::Array(
                array
                    .elements
                    .into_iter()
                    .map(|item| self.value(item))
                    .collect::<Result<_, _>>()?,
            ),
            ast::Value::Object(object) => Value::Object(self.object(object)?),
        })
    }
}
