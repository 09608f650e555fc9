//! Finds every syntax error of a script, and its column, with a compiler that tells only the line of the first.
//!
//! With each token on a line of its own, that line is the token. To get past it, small edits nearby are tried, and the
//! one that lets the compiler read furthest stays.

use mlua::chunk::Compiler;
use tiller_render::shader::ErrorSearch;

use super::sandbox::line_and_message;
use super::tokens::{Token, tokens};

/// What is tried in place of a token or before it. Those that fit in fewer places by chance come first.
const MENDS: [&str; 15] =
    [")", "}", "]", "then", "do", ",", "=", ":", "_", "==", "(", "{", "end", "type", "function"];
/// The mistake may lie this many tokens from the one that the compiler names.
const REACH: usize = 3;
/// An edit that gets the compiler this many tokens further is taken without trying the others.
const CONVINCING: usize = 30;

/// Takes out `removed` tokens at `at`, and puts `added` there.
struct Edit {
    at: usize,
    removed: usize,
    added: Option<&'static str>,
}

/// Each error's offset and message. A line has one at most.
pub(super) fn errors(code: &str) -> Vec<(usize, String)> {
    let (mut script, mut search) = (tokens(code), ErrorSearch::in_code(code));
    let (mut found, mut last_line, mut is_lost) = (Vec::new(), None, false);
    let end = Token { text: "", offset: code.len(), line: code.matches('\n').count() };
    script.push(end);
    while let Some(at) = first_fault(&script) {
        let token = script[at];
        let error = compile(&script, |before, next| next.line - before.line);
        let message = error.map_or_default(|(_, message)| message);
        let best = best_edit(&script, at, &message, || search.may_run(found.len()));
        let is_at_end = at + 1 == script.len();
        // What is missing between two lines is missing at the end of the first.
        let is_missing = best.as_ref().is_some_and(|(edit, _)| edit.at == at && edit.removed == 0);
        let (line, offset) = match script[..at].last() {
            Some(before)
                if is_missing
                    && before.line < token.line
                    && !is_at_end
                    && message.starts_with("Expected") =>
            {
                (before.line, before.offset + before.text.len())
            }
            _ => (token.line, token.offset),
        };
        if !is_lost && !message.is_empty() && last_line.replace(line) != Some(line) {
            found.push((offset, message));
        }
        match best {
            None => found.push((token.offset, ErrorSearch::GIVEN_UP.to_owned())),
            Some((edit, unread)) if unread > 0 && !is_at_end => {
                (is_lost, script) = (unread == script.len() - at, edit.applied(&script));
                continue;
            }
            Some(_) => {}
        }
        break;
    }
    found
}

/// The edit that gets the compiler furthest past its `message` at the token `at`, and how many tokens then stay unread.
/// If none helps, that token goes. `None` if the search has to end.
fn best_edit(
    script: &[Token],
    at: usize,
    message: &str,
    mut may_run: impl FnMut() -> bool,
) -> Option<(Edit, usize)> {
    // The compiler's own advice is sound, unless it is to close something, which may only lack a comma.
    let is_advised = |mend: &&str| message.starts_with(&format!("Expected '{mend}'"));
    let advice = MENDS.into_iter().find(is_advised).filter(|_| !message.contains("to close"));
    let advised = advice.map(|mend| (Edit { at, removed: 0, added: Some(mend) }, 2));
    let others = edits(script, at).into_iter().map(|edit| (edit, CONVINCING));
    // Counted from the end, which no edit moves.
    let left = script.len() - at;
    let mut best = (Edit { at, removed: 1, added: None }, left);
    for (edit, enough) in advised.into_iter().chain(others) {
        let edited = may_run().then(|| edit.applied(script))?;
        let unread = first_fault(&edited).map_or(0, |next| edited.len() - next);
        if unread < best.1 {
            best = (edit, unread);
        }
        if unread <= left.saturating_sub(enough) {
            break;
        }
    }
    Some(best)
}

/// The edits that might get the compiler past the token `at`, the likeliest first.
fn edits(script: &[Token], at: usize) -> Vec<Edit> {
    let last = script.len() - 1;
    let mut edits = Vec::new();
    for at in (at.saturating_sub(REACH)..=at).rev().chain(at + 1..last.min(at + REACH)) {
        edits.extend(MENDS.map(|mend| Edit { at, removed: 0, added: Some(mend) }));
        if at < last {
            edits.push(Edit { at, removed: 1, added: None });
            edits.extend(MENDS.map(|mend| Edit { at, removed: 1, added: Some(mend) }));
        }
    }
    // For several mistakes in a row, or words of another language: all of the line that does not shape a block.
    let line = script[at].line;
    for at in [at, script.partition_point(|it| it.line < line)] {
        let goes = |it: &&Token| it.line == line && !matches!(it.text, "then" | "do" | "end");
        let removed = script[at..last].iter().take_while(goes).count();
        edits.push(Edit { at, removed, added: None });
    }
    edits
}

impl Edit {
    fn applied<'a>(&self, script: &[Token<'a>]) -> Vec<Token<'a>> {
        let added = self.added.map(|text| Token { text, ..script[self.at] });
        [&script[..self.at], added.as_slice(), &script[self.at + self.removed..]].concat()
    }
}

/// The token that the compiler stops at.
fn first_fault(script: &[Token]) -> Option<usize> {
    // Luau refuses a call whose parenthesis starts a line.
    let breaks =
        |before: &Token, next: &Token| usize::from(next.text != "(" || next.line > before.line);
    let (line, message) = compile(script, breaks)?;
    let starts = (1..script.len()).filter(|&at| breaks(&script[at - 1], &script[at]) > 0);
    let first = std::iter::once(0).chain(starts).nth(line.saturating_sub(1 + script[0].line));
    let first = first.unwrap_or(script.len() - 1);
    let is_next =
        message.contains("got '('") && script.get(first + 1).is_some_and(|it| it.text == "(");
    Some(first + usize::from(is_next))
}

/// The line and message of the first error, when `breaks` says how many line breaks part two tokens.
fn compile(script: &[Token], breaks: impl Fn(&Token, &Token) -> usize) -> Option<(usize, String)> {
    let in_one_line = |token: &Token| token.text.replace(['\r', '\n'], " ");
    let mut code = "\n".repeat(script[0].line) + &in_one_line(&script[0]);
    for [before, token] in script.array_windows() {
        code.extend(std::iter::repeat_n('\n', breaks(before, token)));
        code.extend([" ", &in_one_line(token)]);
    }
    let (line, message) =
        line_and_message(&Compiler::new().set_optimization_level(0).compile(code).err()?);
    Some((line.unwrap_or(1), message))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A valid script. A line with `|` may also take any of the faulty forms after it.
    const LINES: &str = r#"--[==[ A comment ]] with "quotes ]==]
type Inputs = {
    Phase: number, | Phase number, | Phase = number,
    Rings: {Int},
}
local names = { "a--b", 'it\'s', [[x]], `{1e-3} and {`{2}`}` } | local names = { "a" "b" 'c' 1 } | local names = "open
local function twice(x: number): number | local function twice(x: number: number | local function twice(x y): number
    local y = x
    return 2 * y | return 2 * * y | return (2 * y))
end
return function(input: Inputs)
    local points = {} | // A note. | local points == {} | lcoal points = {}
    local count = 0x1e-1
    for row = -3, 3 do | for row = -3 3 do | for row := -3, 3 do
        local x = row / 2
        if x > .5 then | if x != 1 then | if x = 1 then | if x > 1 && x < 2 then
            count += 1 | count++ | count + 1
        elseif x < 0 then | elseif x < then
            continue
        end
        table.insert(points, { f1 = x, f2 = twice(x) }) | table.insert(points, { f1 = x f2 = 1 }) | table.insert(points, { f1 = x )
    end
    print(count, names)
    return { Points = points } | return { Points: points } | retrun { Points = points } 1
end"#;

    fn places(code: &str) -> Vec<(u32, u32)> {
        let place =
            |(offset, message)| tiller_render::shader::Diagnostic::at("", code, offset, message);
        errors(code).into_iter().map(place).map(|it| (it.line, it.column)).collect()
    }

    #[test]
    fn every_faulty_line_is_listed_and_none_that_only_follows_from_one() {
        let forms: Vec<Vec<_>> = LINES.lines().map(|line| line.split(" | ").collect()).collect();
        let mut rng = fastrand::Rng::with_seed(4);
        for round in 0..200 {
            let mut pick = |forms: &Vec<_>| {
                if rng.u32(..10) < round % 10 { rng.usize(..forms.len()) } else { 0 }
            };
            let picks: Vec<_> = forms.iter().map(&mut pick).collect();
            let lines: Vec<_> =
                forms.iter().zip(&picks).map(|(forms, &pick)| forms[pick]).collect();
            let code = lines.join("\n");
            let faulty: Vec<_> =
                (1..).zip(&picks).filter(|(_, pick)| **pick > 0).map(|(line, _)| line).collect();
            let found: Vec<_> = places(&code).into_iter().map(|(line, _)| line).collect();
            assert_eq!(found, faulty, "{code}\n{:#?}", errors(&code));
        }
    }

    #[test]
    fn the_column_is_that_of_the_token_even_if_the_line_repeats_it() {
        assert_eq!(places("\n\nlocal é = 1"), [(3, 7)]);
        assert_eq!(places("local a = 'é' .. 1 * * 2 * 3"), [(1, 22)]);
        assert_eq!(places("local a = [[\n\n]] local (b) = 1"), [(3, 10)]);
    }

    #[test]
    fn what_is_left_open_is_one_error_where_that_shows() {
        assert_eq!(places("if a then\nf(1\nlocal b = 2\n"), [(2, 4), (4, 1)]);
        assert_eq!(
            places("t = { a = 1\nb = 2\nc = 3\n}\nif a\nf() end"),
            [(1, 12), (2, 6), (5, 5)]
        );
        assert_eq!(places("do do do\n"), [(2, 1)]);
        assert_eq!(places("f()\n--[[ open"), [(2, 1)]);
    }

    #[test]
    fn the_search_ends_and_says_so() {
        let found = errors(&"local a = 1 + 2 + * 3\n".repeat(500));
        assert_eq!(found.last().unwrap().1, ErrorSearch::GIVEN_UP);
    }
}
