//! Finding operators and reading their declarations.

use fuzzy_matcher::FuzzyMatcher;
use fuzzy_matcher::skim::SkimMatcherV2;
use tiller_graph::{Document, InputDef, OutputDef, Signature, SymbolId, Usage};
use tiller_protocol::{
    EnumMember, Error, GetSymbol, InputInfo, ListSymbols, OutputInfo, SymbolInfo, SymbolList,
    SymbolSummary,
};

use super::{find_operator, id_or_name};
use crate::{Engine, Result};

const MAX_QUERY_LENGTH: usize = 200;
/// Words that join a query's other words, and would match half the library.
const FILLERS: &[&str] =
    &["a", "an", "and", "as", "at", "for", "from", "in", "of", "on", "or", "the", "to", "with"];

/// Runs `read` on the open project's graphs, or with none open on no graphs.
fn with_document<T>(engine: &Engine, read: impl FnOnce(&Document) -> T) -> T {
    match &engine.session {
        Some(session) => read(session.document()),
        None => read(&Document::new(Signature::new(SymbolId::random(), ""))),
    }
}

pub fn list_symbols(engine: &mut Engine, request: ListSymbols) -> Result<SymbolList> {
    let query = request.query.unwrap_or_default().to_lowercase();
    if query.len() > MAX_QUERY_LENGTH {
        return Err(Error::invalid_param(format!(
            "'query' is over {MAX_QUERY_LENGTH} characters."
        )));
    }
    let matcher = SkimMatcherV2::default().ignore_case();
    with_document(engine, |document| {
        let named = document.names(engine.library()).filter(|(name, _)| !name.is_empty());
        let signatures = named.filter_map(|(_, id)| document.signature(engine.library(), id));
        let mut found: Vec<_> =
            signatures.filter_map(|it| Some((relevance(&matcher, &query, it)?, it))).collect();
        found.sort_by(|a, b| b.0.cmp(&a.0).then_with(|| a.1.name.cmp(&b.1.name)));
        let summary = |(_, signature): &(_, &Signature)| SymbolSummary {
            symbol_id: signature.id.0,
            name: signature.name.clone(),
            package: signature.package.clone(),
            category: signature.category.clone(),
            description: signature.description.clone(),
        };
        let symbols =
            found.iter().take(request.max_count.unwrap_or(usize::MAX)).map(summary).collect();
        Ok(SymbolList { symbols, total: found.len() })
    })
}

/// How well an operator answers a query in lower case. Each word counts once, for the best place that has it.
fn relevance(matcher: &SkimMatcherV2, query: &str, signature: &Signature) -> Option<usize> {
    if query.trim().is_empty() {
        return Some(0);
    }
    let name = signature.name.to_lowercase();
    let about = format!("{} {}", signature.category, signature.description).to_lowercase();
    let score = |word: &str| match word {
        _ if name.contains(word) => {
            1000 + 1000 * word.len() / name.len() + 100 * usize::from(name.starts_with(word))
        }
        _ if word.len() < 3 => 0,
        _ if about.split(|c: char| !c.is_alphanumeric()).any(|other| other.starts_with(word)) => {
            600
        }
        _ if strsim::osa_distance(word, &name) <= word.len() / 4 => 500,
        _ if matcher.fuzzy_match(&signature.name, word).is_some() => {
            200 + 200 * word.len() / name.len()
        }
        _ => 100 * usize::from(strsim::jaro_winkler(word, &name) > 0.85),
    };
    let whole = 10_000 * usize::from(query.split_whitespace().collect::<String>() == name);
    let words = query.split_whitespace().filter(|it| *it == query.trim() || !FILLERS.contains(it));
    let total = whole + words.map(|word| score(word).max(score(stem(word)))).sum::<usize>();
    (total > 0).then_some(total)
}

/// A word without its ending, so that "easing" finds Ease and "lights" PointLight.
fn stem(word: &str) -> &str {
    let stem = ["ing", "ed", "s"].iter().find_map(|ending| word.strip_suffix(ending));
    stem.filter(|stem| stem.len() >= 3).unwrap_or(word)
}

pub fn get_symbol(engine: &mut Engine, request: GetSymbol) -> Result<SymbolInfo> {
    let wanted = id_or_name(&request.symbol_id, &request.symbol_name);
    let wanted =
        wanted.ok_or_else(|| Error::missing_param("'symbolName' or 'symbolId' is required."))?;
    with_document(engine, |document| {
        let signature = find_operator(document, engine.library(), wanted)?;
        Ok(SymbolInfo {
            symbol_id: signature.id.0,
            name: signature.name.clone(),
            package: signature.package.clone(),
            category: signature.category.clone(),
            description: signature.description.clone(),
            is_composition: document.symbol(signature.id).is_some(),
            inputs: signature.inputs.iter().map(input_info).collect(),
            outputs: signature.outputs.iter().map(output_info).collect(),
        })
    })
}

pub(super) fn input_info(input: &InputDef) -> InputInfo {
    let members = input.choices.iter().flat_map(|choices| &choices.members);
    InputInfo {
        id: input.id.0,
        name: input.name.clone(),
        r#type: input.ty.name().to_owned(),
        default: input.encode(&input.default),
        description: input.help.clone(),
        is_multi_input: input.multi,
        min: input.range.map(|range| range.0),
        max: input.range.map(|range| range.1),
        unit: input.unit.clone(),
        choices: members
            .map(|(name, value)| EnumMember { name: name.clone(), value: *value })
            .collect(),
        usage: (input.usage != Usage::Plain).then(|| format!("{:?}", input.usage)),
    }
}

pub(super) fn output_info(output: &OutputDef) -> OutputInfo {
    let (name, description) = (output.name.clone(), output.help.clone());
    OutputInfo { id: output.id.0, name, r#type: output.ty.name().to_owned(), description }
}
