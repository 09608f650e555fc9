//! What is left of a shader once its faulty statements are cut out. Every byte keeps its place.

use std::ops::Range;

use super::source::blank;

pub(super) struct Remains {
    code: String,
    cuts: Vec<Cut>,
}

struct Cut {
    /// The body of the function that it was made in.
    body: Range<usize>,
    /// The names whose declarations went with it.
    declared: Vec<String>,
}

impl Remains {
    /// `code` has no comments.
    pub fn new(code: &str) -> Self {
        Self { code: code.to_owned(), cuts: Vec::new() }
    }

    pub fn code(&self) -> &str {
        &self.code
    }

    /// Whether an error at `offset` could be the work of a cut, and so not the author's.
    pub fn may_have_caused(&self, offset: usize) -> bool {
        let nearby = self.cuts.iter().filter(|cut| cut.body.contains(&offset));
        let mut lost = nearby.flat_map(|cut| &cut.declared);
        lost.any(|name| words(&self.code[clause_around(&self.code, offset)]).any(|it| it == name))
    }

    /// Cuts out the statement at `offset`, or failing that its function's body. False if it is in neither.
    pub fn cut_around(&mut self, offset: usize) -> bool {
        let Some(body) = function_body_around(&self.code, offset) else { return false };
        let range = statement_around(&self.code, offset).unwrap_or(body.clone());
        let words: Vec<_> = words(&self.code[range.clone()]).collect();
        let declarations = words.windows(2).filter(|it| matches!(it[0], "let" | "var" | "const"));
        self.cuts.push(Cut { body, declared: declarations.map(|it| it[1].to_owned()).collect() });
        let has_code = !self.code[range.clone()].trim().is_empty();
        blank(&mut self.code, range);
        has_code
    }
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// From the `;` or brace before `offset` through the next one.
fn clause_around(code: &str, offset: usize) -> Range<usize> {
    const ENDS: [char; 3] = [';', '{', '}'];
    let (before, after) = code.split_at(code.floor_char_boundary(offset));
    let end = after.find(ENDS).map_or(code.len(), |at| before.len() + at + 1);
    before.rfind(ENDS).map_or(0, |at| at + 1)..end
}

/// The clause at `offset`, if it is a statement that the code around it can do without.
fn statement_around(code: &str, offset: usize) -> Option<Range<usize>> {
    let clause = clause_around(code, offset);
    let block_start = code[..clause.start].rfind(['{', '}']).unwrap_or(0);
    let in_loop_header = words(&code[block_start..clause.end]).any(|word| word == "for");
    (code[clause.clone()].ends_with(';') && !in_loop_header).then_some(clause)
}

/// The inside of the function body that holds `offset`, if its braces match up.
fn function_body_around(code: &str, offset: usize) -> Option<Range<usize>> {
    let (mut depth, mut header_start, mut body_start) = (0_usize, 0, 0);
    for (at, brace) in code.match_indices(['{', '}']) {
        if brace == "{" {
            body_start = if depth == 0 { at + 1 } else { body_start };
            depth += 1;
            continue;
        }
        depth = depth.checked_sub(1)?;
        if depth == 0 && (body_start..=at).contains(&offset) {
            let is_function = |text: &str| text.split_whitespace().any(|word| word == "fn");
            let whole =
                is_function(&code[header_start..body_start]) && !is_function(&code[body_start..at]);
            return whole.then_some(body_start..at);
        }
        header_start = if depth == 0 { at } else { header_start };
    }
    None
}
