//! Finds the parts of WGSL that need not be valid, by its braces and semicolons. The code has no comments.

use std::ops::Range;

use naga::keywords::wgsl::{BUILTIN_IDENTIFIERS, RESERVED};

use super::source::is_in_word;

const CLAUSE_ENDS: [char; 3] = [';', '{', '}'];

/// A function or a struct.
pub(super) struct Item {
    pub is_function: bool,
    /// From the end of what comes before it, through its last brace.
    pub whole: Range<usize>,
    /// What is between its braces, if it has any.
    pub body: Option<Range<usize>>,
    pub braces: Braces,
}

#[derive(PartialEq)]
pub(super) enum Braces {
    Matched,
    /// It runs on to the next item.
    Unclosed,
    /// The brace at this offset closes it, but others follow.
    ClosedEarly(usize),
}

/// Nothing else at the top level has braces, and neither keyword occurs inside braces.
pub(super) fn items(code: &str) -> Vec<Item> {
    let keywords = words(code).filter(|(_, word)| matches!(*word, "fn" | "struct"));
    let (mut starts, mut searched) = (Vec::new(), 0);
    for (at, keyword) in keywords {
        // A second keyword in one clause starts nothing.
        let start = code[searched..at].rfind(CLAUSE_ENDS).map(|end| searched + end + 1);
        starts.extend(start.or(starts.is_empty().then_some(0)).zip(Some(keyword)));
        searched = at;
    }
    let ends = starts.iter().skip(1).map(|(start, _)| *start).chain([code.len()]);
    let items = starts.iter().zip(ends).map(|(&(start, keyword), end)| {
        let [open, last] = [code[start..end].find('{'), code[start..end].rfind('}')];
        let count = |brace| code[start..end].matches(brace).count();
        let [open, last] = [open, last].map(|at| Some(start + at?));
        let (braces, body_end) =
            match open.and_then(|open| closing_brace(&code[..end], open)).zip(last) {
                Some((close, _)) if count('{') >= count('}') => (Braces::Matched, close),
                Some((close, last)) => (Braces::ClosedEarly(close), last),
                None => (Braces::Unclosed, end),
            };
        let (whole, body) = (start..end.min(body_end + 1), open.map(|open| open + 1..body_end));
        Item { is_function: keyword == "fn", whole, body, braces }
    });
    items.collect()
}

/// Where the `fn` of the function called `name` is.
pub(super) fn function_named(code: &str, name: &str) -> Option<usize> {
    let mut pairs = words(code).zip(words(code).skip(1));
    pairs.find(|((_, keyword), (_, next))| (*keyword, *next) == ("fn", name)).map(|((at, _), _)| at)
}

/// The brace that closes the one at `open`.
pub(super) fn closing_brace(code: &str, open: usize) -> Option<usize> {
    let mut depth = 0;
    let (at, _) = code[open..].match_indices(['{', '}']).find(|&(_, brace)| {
        depth += if brace == "{" { 1 } else { -1 };
        depth == 0
    })?;
    Some(open + at)
}

/// From the `;` or brace before `offset` through the next one. The head of a `for` loop is one clause.
pub(super) fn clause_around(code: &str, offset: usize) -> Range<usize> {
    let through =
        |ends: &[char]| code[offset..].find(ends).map_or(code.len(), |at| offset + at + 1);
    let (own_end, run_start) =
        (through(&CLAUSE_ENDS), code[..offset].rfind(['{', '}']).map_or(0, |at| at + 1));
    match words(&code[run_start..own_end]).find(|(_, word)| *word == "for") {
        Some((at, _)) => clause_start(code, run_start + at)..through(&['{', '}']),
        None => clause_start(code, offset)..own_end,
    }
}

fn clause_start(code: &str, offset: usize) -> usize {
    code[..offset].rfind(CLAUSE_ENDS).map_or(0, |at| at + 1)
}

/// The member at `offset` of the struct with this `body`, with its comma.
pub(super) fn member_around(code: &str, body: Range<usize>, offset: usize) -> Range<usize> {
    let (mut start, mut depth) = (body.start, 0);
    for (at, sign) in code[body.clone()].match_indices(['<', '(', '>', ')', ',', ';']) {
        let after = body.start + at + 1;
        match sign {
            "<" | "(" => depth += 1,
            ">" | ")" => depth -= 1,
            _ if depth > 0 => {}
            _ if after > offset => return start..after,
            _ => start = after,
        }
    }
    start..body.end
}

/// The names that `code` declares: variables, types, functions, parameters and members.
pub(super) fn declared(code: &str) -> impl Iterator<Item = &str> {
    let is_declared = move |&(at, word): &(usize, &str)| {
        let (before, after) = (code[..at].trim_end(), code[at + word.len()..].trim_start());
        let keyword = before.rsplit(|c| !is_in_word(c)).next().unwrap_or_default();
        // Any word will do before `name =`, as the keyword may be the fault.
        let is_set = after.starts_with('=') && (!keyword.is_empty() || before.ends_with('>'));
        is_set
            || (after.starts_with(':') && keyword != "case")
            || matches!(keyword, "let" | "var" | "const" | "override" | "alias" | "fn" | "struct")
    };
    words(code).filter(is_declared).map(|(_, word)| word)
}

/// The words of a statement that only the author could have declared, with their offsets.
pub(super) fn own_names(statement: &str) -> impl Iterator<Item = (usize, &str)> {
    words(statement).filter(|&(at, word)| {
        // `vec3f` and its like.
        let is_alias = |stem: &str| word.starts_with(['v', 'm']) && stem.ends_with(['2', '3', '4']);
        let stem = word.strip_suffix(['f', 'h', 'i', 'u']).filter(|stem| is_alias(stem));
        word != "_"
            && !word.starts_with(|c: char| c.is_ascii_digit())
            && !statement[..at].trim_end().ends_with(['.', '@'])
            && !RESERVED.contains(&word)
            && !BUILTIN_IDENTIFIERS.contains(&stem.unwrap_or(word))
    })
}

/// Each word, with its offset.
pub(super) fn words(code: &str) -> impl Iterator<Item = (usize, &str)> {
    let words = code.split(|c| !is_in_word(c)).filter(|word| !word.is_empty());
    words.filter_map(|word| Some((code.substr_range(word)?.start, word)))
}
