//! Splits Luau, which need not be valid, into its tokens.

/// The last three are not Luau's, but its compiler has advice for them.
const OPERATORS: [&str; 20] = [
    "...", "..=", "//=", "..", "//", "==", "~=", "<=", ">=", "+=", "-=", "*=", "/=", "%=", "^=",
    "::", "->", "!=", "&&", "||",
];

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub text: &'a str,
    pub offset: usize,
    /// Counts from 0.
    pub line: usize,
}

/// The tokens of `code`, without its comments.
pub(super) fn tokens(code: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut offset, mut line) = (Vec::new(), 0, 0);
    while offset < code.len() {
        let (length, counts) = next(&code[offset..]);
        let text = &code[offset..offset + length];
        tokens.extend(counts.then_some(Token { text, offset, line }));
        (offset, line) = (offset + length, line + text.matches('\n').count());
    }
    tokens
}

/// The length of what `rest` starts with, and whether that is a token. A comment that never ends is one.
fn next(rest: &str) -> (usize, bool) {
    let first = rest.chars().next().unwrap_or_default();
    let word_end = |from: usize, extra: &[char]| {
        let is_outside = |c: char| !c.is_ascii_alphanumeric() && c != '_' && !extra.contains(&c);
        rest[from..].find(is_outside).map_or(rest.len(), |at| from + at)
    };
    let is_number = rest.trim_prefix('.').starts_with(|c: char| c.is_ascii_digit());
    if let Some(comment) = rest.strip_prefix("--") {
        return match long_bracket(comment) {
            Some((length, is_closed)) => (2 + length, !is_closed),
            None => (rest.find('\n').unwrap_or(rest.len()), false),
        };
    }
    let length = match first {
        '"' | '\'' | '`' => quoted(rest, first),
        _ if is_number => {
            let end = word_end(0, &['.']);
            let is_exponent = !rest.starts_with("0x") && rest[..end].ends_with(['e', 'E']);
            if is_exponent && rest[end..].starts_with(['+', '-']) {
                word_end(end + 1, &[])
            } else {
                end
            }
        }
        '@' if rest.starts_with("@[") => 2,
        '@' | '_' | 'a'..='z' | 'A'..='Z' => word_end(1, &[]),
        _ => {
            let operator = || OPERATORS.iter().find(|it| rest.starts_with(*it)).map(|it| it.len());
            long_bracket(rest)
                .map(|(length, _)| length)
                .or_else(operator)
                .unwrap_or(first.len_utf8())
        }
    };
    (length, !first.is_ascii_whitespace())
}

/// The length of the `[==[ ... ]==]` that `rest` starts with, and whether it is closed.
fn long_bracket(rest: &str) -> Option<(usize, bool)> {
    let inside = rest.strip_prefix('[')?.trim_start_matches('=').strip_prefix('[')?;
    let opener = rest.len() - inside.len();
    let end = inside.find(&format!("]{}]", "=".repeat(opener - 2)));
    Some((end.map_or(rest.len(), |at| at + 2 * opener), end.is_some()))
}

/// The length of the string that `rest` starts with. One that is not closed ends with its line.
fn quoted(rest: &str, quote: char) -> usize {
    let (mut chars, mut depth) = (rest.char_indices().skip(1).peekable(), 0);
    while let Some((at, c)) = chars.next() {
        match c {
            '\n' => return at,
            '\\' => {
                let skips_spaces = chars.next().is_some_and(|(_, c)| c == 'z' || c == '\r');
                while chars.next_if(|(_, c)| skips_spaces && c.is_whitespace()).is_some() {}
            }
            '{' | '}' if quote == '`' => depth += if c == '{' { 1 } else { -1 },
            _ if c == quote && depth <= 0 => return at + 1,
            _ => {}
        }
    }
    rest.len()
}
