use std::sync::Arc;

use tiller_eval::{Choice, Cx, Eval, Operator, Result};

use super::length::check_length;

/// Takes some characters, words, lines or sentences from a text.
#[derive(Operator)]
#[output(Fragments, "The parts, joined again.")]
#[output(TotalCount, "How many parts the text has.")]
pub struct PickStringPart {
    /// The text.
    #[input(multiline, default = "A small boat turns.\nThe wake follows,\nand the water closes.")]
    input_text: Arc<str>,
    /// What a part is. Characters count from 1, so that 0 shows nothing yet.
    #[input(default = Part::Lines)]
    split_into: Part,
    /// The first part to take. It wraps around.
    fragment_start: i32,
    /// How many parts to take.
    #[input(default = 1)]
    fragment_count: i32,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Part {
    Characters,
    Words,
    Lines,
    Sentences,
}

impl Eval for PickStringPart {
    type Output = (Arc<str>, i32);

    fn eval(self, _: &mut Cx) -> Result<Self::Output> {
        let (parts, separator) = self.split_into.split(&self.input_text);
        let start =
            self.fragment_start.checked_rem_euclid(parts.len() as i32).unwrap_or(0) as usize;
        let mut fragments = String::new();
        for (index, part) in
            parts.iter().cycle().skip(start).take(self.fragment_count.max(0) as usize).enumerate()
        {
            check_length("FragmentCount", fragments.len().max(index))?;
            fragments.extend([if index == 0 { "" } else { separator }, part]);
        }
        Ok((fragments.into(), parts.len() as i32))
    }
}

impl Part {
    /// The parts of a text, and what joins them again.
    fn split(self, text: &str) -> (Vec<&str>, &'static str) {
        match self {
            Self::Characters => {
                (std::iter::once("").chain(text.split_inclusive(|_| true)).collect(), "")
            }
            Self::Words => (text.split_whitespace().collect(), " "),
            Self::Lines => {
                (text.split(['\r', '\n']).filter(|line| !line.is_empty()).collect(), "\n")
            }
            Self::Sentences => {
                let sentences =
                    text.split_inclusive(['.', '!', '?', '。', '！', '？']).map(str::trim);
                (sentences.filter(|sentence| !sentence.is_empty()).collect(), " ")
            }
        }
    }
}
