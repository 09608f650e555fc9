//! What is left of a shader once its faults are mended or cut out. Every byte keeps its place.

use std::collections::HashSet;
use std::ops::Range;

use super::ErrorSearch;
use super::outline::{
    Braces, Item, clause_around, closing_brace, declared, items, member_around, own_names, words,
};
use super::parse::Fault;
use super::source::blank;

/// Cuts at one place: a signature's two, and its whole function. Any more would only undo each other.
const MAX_TRIES: usize = 3;

pub(super) struct Remains<'a> {
    code: String,
    /// Every name that the whole shader declares, in any scope.
    names: HashSet<&'a str>,
    cuts: Vec<Cut>,
}

struct Cut {
    range: Range<usize>,
    /// What it declared.
    words: Vec<String>,
    /// Where those words are missed.
    scope: Range<usize>,
    /// Whether it touched a declaration outside the functions' bodies.
    is_global: bool,
}

impl<'a> Remains<'a> {
    /// `code` has no comments.
    pub fn new(code: &'a str) -> Self {
        Self { code: code.to_owned(), names: declared(code).collect(), cuts: Vec::new() }
    }

    pub fn code(&self) -> &str {
        &self.code
    }

    pub fn has_all_declarations(&self) -> bool {
        self.cuts.iter().all(|cut| !cut.is_global)
    }

    /// The names of the functions that have lost something.
    pub fn cut_functions(&self) -> HashSet<&str> {
        let is_cut =
            |item: &Item| self.cuts.iter().any(|cut| item.whole.contains(&cut.range.start));
        let name =
            |item: Item| words(&self.code[item.whole]).skip_while(|(_, word)| *word != "fn").nth(1);
        items(&self.code)
            .into_iter()
            .filter(is_cut)
            .filter_map(name)
            .map(|(_, name)| name)
            .collect()
    }

    /// Where and how to show `fault`. naga only tells where something forgotten is first missed.
    pub fn shown(&self, fault: &Fault) -> (usize, String) {
        let offset = self.code.floor_char_boundary(fault.offset);
        if let Some((_, line_end)) = self.forgotten_separator(fault) {
            return (self.code[..line_end].trim_end().len(), fault.message.clone());
        }
        match self.unmatched(offset).and_then(|item| self.missing_braces(&item, offset)) {
            Some(_) => (offset, "a `}` is missing here or earlier".to_owned()),
            None => (offset, fault.message.clone()),
        }
    }

    /// Whether `fault` could be the work of a cut, and so not the author's.
    pub fn may_have_caused(&self, fault: &Fault) -> bool {
        let offset = self.code.floor_char_boundary(fault.offset);
        let clause = &self.code[clause_around(&self.code, offset)];
        let suspects = if fault.is_syntax() { "" } else { fault.unknown_name().unwrap_or(clause) };
        self.cuts.iter().any(|cut| {
            let is_missed = |(_, word): (usize, &str)| cut.words.iter().any(|lost| lost == word);
            cut.range.contains(&offset)
                || (cut.scope.contains(&offset) && words(suspects).any(is_missed))
        })
    }

    /// The names that nothing declares in the statement with `fault`, which naga will not read to its end.
    pub fn undeclared_beside(&self, fault: &Fault) -> Vec<(usize, &str)> {
        let offset = self.code.floor_char_boundary(fault.offset);
        let holds = |item: &Item| {
            item.is_function && item.body.clone().is_some_and(|it| it.contains(&offset))
        };
        if fault.is_syntax() || !items(&self.code).iter().any(holds) {
            return Vec::new();
        }
        let clause = clause_around(&self.code, offset);
        let is_known = |name: &str| {
            self.names.contains(name)
                || self.cuts.iter().any(|cut| cut.words.iter().any(|it| it == name))
        };
        let names =
            own_names(&self.code[clause.clone()]).map(|(at, name)| (clause.start + at, name));
        names
            .filter(|&(at, name)| at != offset && !is_known(name))
            .take(ErrorSearch::MAX_ERRORS)
            .collect()
    }

    /// Changes as little as it takes for the compiler to get past `fault`. False if nothing is left to change.
    pub fn get_past(&mut self, fault: &Fault) -> bool {
        let (before, offset) = (self.code.clone(), self.code.floor_char_boundary(fault.offset));
        let items = items(&self.code);
        let tries = self.cuts.iter().filter(|cut| cut.range.contains(&offset)).count();
        if tries > MAX_TRIES {
            return false;
        }
        let is_new = tries == 0;
        if is_new && (self.add_separator(fault) || self.match_braces(offset)) {
            return true;
        }
        let is_at_fault = |item: &&Item| match item.braces {
            Braces::Unclosed => item.whole.start <= offset,
            _ => item.whole.contains(&offset),
        };
        let item = items.iter().find(is_at_fault);
        match item {
            // Another language's directive.
            _ if self.code[offset..].starts_with('#') => {
                let length = self.code[offset..].lines().next().map_or(0, str::len);
                self.cut(offset..offset + length, 0..0)
            }
            None => {
                let clause = clause_around(&self.code, offset);
                let opens = self.code[clause.clone()].ends_with('{');
                let close = opens.then(|| closing_brace(&self.code, clause.end - 1)).flatten();
                self.cut_global(clause.start..close.map_or(clause.end, |close| close + 1), &[])
            }
            Some(item) => self.cut_in(item, offset),
        }
        if let Some(item) = item.filter(|_| self.code == before) {
            self.cut_global(item.whole.clone(), &[]);
        }
        self.code != before
    }

    /// The `;` or `,` that the line before `fault` lacks, and where that line ends.
    fn forgotten_separator(&self, fault: &Fault) -> Option<(&'static str, usize)> {
        let before = &self.code[..self.code.floor_char_boundary(fault.offset)];
        let is_expected = |sign: &&str| fault.message.starts_with(&format!("expected `{sign}`"));
        let gap = before.trim_end().len();
        Some(([";", ","].into_iter().find(is_expected)?, gap + before[gap..].find('\n')?))
    }

    /// Putting it there keeps what both lines declare.
    fn add_separator(&mut self, fault: &Fault) -> bool {
        let Some((sign, line_end)) = self.forgotten_separator(fault) else { return false };
        self.code.replace_range(line_end..=line_end, sign);
        let range = fault.offset..fault.offset + 1;
        self.cuts.push(Cut { range, words: Vec::new(), scope: 0..0, is_global: false });
        true
    }

    /// The first item whose braces do not match, if `offset` is in or after it.
    fn unmatched(&self, offset: usize) -> Option<Item> {
        let unmatched = |item: &Item| item.body.is_some() && item.braces != Braces::Matched;
        items(&self.code).into_iter().find(unmatched).filter(|item| item.whole.start <= offset)
    }

    /// The white space before `offset` that `item` lacks its last braces in, and how many.
    fn missing_braces(&self, item: &Item, offset: usize) -> Option<(Range<usize>, usize)> {
        let start = clause_around(&self.code, offset).start;
        let (own, clause) = (&self.code[item.whole.clone()], self.code[start..].trim_start());
        let missing = own.matches('{').count().saturating_sub(own.matches('}').count());
        let cannot_be_inside = clause.starts_with('@')
            || matches!(
                words(clause).next(),
                Some((0, "fn" | "struct" | "alias" | "override" | "else"))
            );
        let gap = match item.is_function {
            true => cannot_be_inside.then_some(start..self.code.len() - clause.len())?,
            // A struct's members end with no `;`, so its clause says nothing. It ends before the line at fault.
            false => self.code[start..offset].rfind('\n').map(|at| start + at..start + at + 1)?,
        };
        (1..=gap.len()).contains(&missing).then_some((gap, missing))
    }

    /// Takes away a brace too many before `offset`, or adds those too few.
    fn match_braces(&mut self, offset: usize) -> bool {
        let Some(item) = self.unmatched(offset) else { return false };
        // Its declarations may now be in other blocks than their author meant.
        let words = declared(&self.code[item.whole.clone()]).map(str::to_owned).collect();
        match (&item.braces, self.missing_braces(&item, offset)) {
            (&Braces::ClosedEarly(close), _) if close < offset => {
                blank(&mut self.code, close..close + 1)
            }
            (_, Some((gap, missing))) => self.write(gap, &"}".repeat(missing)),
            _ => return false,
        }
        let scope = 0..self.code.len();
        self.cuts.push(Cut { range: offset..offset + 1, words, scope, is_global: true });
        true
    }

    fn cut_in(&mut self, item: &Item, offset: usize) {
        let Some(body) = item.body.clone().filter(|_| item.whole.contains(&offset)) else { return };
        let head = item.whole.start..body.start - 1;
        match (item.is_function, offset < body.start) {
            (true, false) => self.cut_clause(body, offset),
            (true, true) => self.cut_signature(head, body),
            (false, false) => {
                let member = member_around(&self.code, body, offset);
                let name = words(&self.code[head]).last();
                let lost = name.into_iter().chain(words(&self.code[member.clone()]).take(1));
                let lost: Vec<_> = lost.map(|(_, word)| word.to_owned()).collect();
                self.cut_global(member, &lost);
            }
            (false, true) => {}
        }
    }

    /// Cuts a statement, or the head of a block, whose statements stay.
    fn cut_clause(&mut self, body: Range<usize>, offset: usize) {
        let clause = clause_around(&self.code, offset);
        let text = &self.code[clause.clone()];
        if !text.ends_with('{') {
            let end = clause.end - usize::from(text.ends_with('}'));
            return self.cut(clause.start..end, body);
        }
        let (head, close) =
            (clause.start..clause.end - 1, closing_brace(&self.code, clause.end - 1));
        let after = close.map_or(body.end, |close| close + 1);
        let keyword = words(text).next().map(|(_, word)| word);
        // `break` and `continue` need their loop, and cases their switch.
        let stand_in = match keyword {
            Some("for" | "while" | "loop") => "loop",
            Some("switch") => "switch 0",
            Some("case" | "default") => return self.cut(head.start..after, body),
            _ => "",
        };
        self.cut(head.clone(), body.clone());
        self.write(head, stand_in);
        let next = self.code.len() - self.code[after..].trim_start().len();
        if words(&self.code[next..]).next() == Some((0, "else")) {
            blank(&mut self.code, next..next + "else".len());
        }
    }

    /// Leaves a function with no parameters and no result, under a name that is not taken.
    fn cut_signature(&mut self, head: Range<usize>, body: Range<usize>) {
        let stand_in = format!("fn _{:x}()", self.cuts.len());
        self.cut_global(head.clone(), &[]);
        let words = vec!["return".to_owned()];
        self.cuts.push(Cut { range: head.clone(), words, scope: body, is_global: true });
        self.write(head, &stand_in);
    }

    /// `lost` names what is no longer whole, besides what `range` plainly declares.
    fn cut_global(&mut self, range: Range<usize>, lost: &[String]) {
        self.cut(range, 0..self.code.len());
        if let Some(cut) = self.cuts.last_mut() {
            cut.is_global = true;
            cut.words.extend_from_slice(lost);
        }
    }

    fn cut(&mut self, range: Range<usize>, scope: Range<usize>) {
        let words = declared(&self.code[range.clone()]).map(str::to_owned).collect();
        blank(&mut self.code, range.clone());
        self.cuts.push(Cut { range, words, scope, is_global: false });
    }

    /// Writes `text` over `range`, if there is room.
    fn write(&mut self, range: Range<usize>, text: &str) {
        if text.len() <= range.len() {
            blank(&mut self.code, range.clone());
            self.code.replace_range(range.start..range.start + text.len(), text);
        }
    }
}
