//! A symbol's name and slots, from the declarations in its `.cs` file.

use std::collections::HashMap;
use std::path::Path;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use tiller_graph::{Choices, InputDef, OutputDef, Signature, SlotId, SymbolId, Type};

use crate::files::read_bytes;

/// A class that defines a symbol.
pub(super) struct Class {
    pub signature: Signature,
    pub runs_code: bool,
}

pub(super) fn pattern(source: &'static str) -> Regex {
    Regex::new(source).expect("the pattern is a constant that the tests exercise")
}

/// One or more `[...]`, where strings may hold brackets.
macro_rules! attributes {
    () => {
        r#"((?:\[(?:"[^"]*"|[^\]"])*\]\s*)+)"#
    };
}

static STRING_OR_COMMENT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"(?s)(@"(?:""|[^"])*"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\])')|//[^\n]*|/\*.*?\*/"#)
});
static CLASS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(attributes!(), r"(?:\w+\s+)*class\s+(\w+)\s*:\s*[\w.]*Instance\s*<"))
});
static SLOT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        attributes!(),
        r"(?:\w+\s+)*(?:[\w.]+\.)?(\w*Slot)\s*<([^=;]+)>\s*@?(\w+)\s*[=;]"
    ))
});
static GUID: LazyLock<Regex> = LazyLock::new(|| pattern(r#"Guid\s*[=(:]\s*"([^"]+)""#));
static MAPPED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"MappedType\s*=\s*typeof\s*\(\s*(?:[\w.]+\.)?(\w+)"));
static ENUM: LazyLock<Regex> = LazyLock::new(|| pattern(r"\benum\s+(\w+)[^{]*\{([^}]*)\}"));
static NAMESPACE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\bnamespace\s+([\w.@]+)"));
static QUALIFIER: LazyLock<Regex> = LazyLock::new(|| pattern(r"\w+(?:\.|::)|[\s?]"));
static UPDATE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\bUpdateAction\s*\+?="));

/// The symbols that a file defines. None if it cannot be read.
pub(super) fn read(path: &Path) -> Vec<Class> {
    // Older files have comments in a Windows code page, which do not matter here.
    let bytes = read_bytes(path).unwrap_or_default();
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let code = STRING_OR_COMMENT.replace_all(&text, "$1 ");
    let namespace = NAMESPACE.captures(&code).map_or_default(|found| found[1].replace('@', ""));
    let enums = ENUM
        .captures_iter(&code)
        .filter_map(|it| Some((it[1].to_owned(), members(&it[2])?)))
        .collect();
    let headers: Vec<Captures> = CLASS.captures_iter(&code).collect();
    let ends = headers.iter().skip(1).map(|next| next.get_match().start()).chain([code.len()]);
    let class = |(header, end): (&Captures, usize)| {
        let body = &code[header.get_match().end()..end];
        let id = SymbolId::parse(&GUID.captures(&header[1])?[1])?;
        let mut signature =
            Signature { category: namespace.clone(), ..Signature::new(id, &header[2]) };
        for field in SLOT.captures_iter(body) {
            add_slot(&mut signature, &field, &enums);
        }
        Some(Class { signature, runs_code: UPDATE.is_match(body) })
    };
    headers.iter().zip(ends).filter_map(class).collect()
}

fn add_slot(
    signature: &mut Signature,
    field: &Captures,
    enums: &HashMap<String, Vec<(String, i32)>>,
) {
    let (_, [attributes, kind, type_name, name]) = field.extract();
    let Some(id) = GUID.captures(attributes).and_then(|found| SlotId::parse(&found[1])) else {
        return;
    };
    let ty = type_named(type_name);
    if !kind.ends_with("InputSlot") {
        let output =
            OutputDef { id, time_clip: kind == "TimeClipSlot", ..OutputDef::new(name, ty) };
        signature.outputs.extend(signature.output(id).is_none().then_some(output));
        return;
    }
    let members = MAPPED.captures(attributes).and_then(|found| enums.get(&found[1]).cloned());
    let choices =
        members.filter(|_| ty == Type::Int).map(|members| Choices { members, by_name: false });
    let input =
        InputDef { id, multi: kind == "MultiInputSlot", choices, ..InputDef::new(name, ty) };
    signature.inputs.extend(signature.input(id).is_none().then_some(input));
}

/// The type with this C# or .NET name, qualified or not.
pub(super) fn type_named(name: &str) -> Type {
    let bare = QUALIFIER.replace_all(name, "");
    let alias = match &*bare {
        "Size2" => "Int2",
        "List<Single>" => "List<float>",
        "List<Int32>" => "List<int>",
        other => other,
    };
    let is_named =
        |ty: &Type| ty.tixl_name().eq_ignore_ascii_case(alias) || ty.dotnet_name() == alias;
    Type::ALL.iter().copied().find(is_named).unwrap_or(Type::Unknown)
}

/// `None` for an enum whose numbers are not plain literals.
fn members(body: &str) -> Option<Vec<(String, i32)>> {
    let mut next = 0;
    let member = |text: &str| {
        let (name, number) = match text.split_once('=') {
            Some((name, number)) => (name.trim(), number.trim().parse::<i32>().ok()?),
            None => (text, next),
        };
        next = number.saturating_add(1);
        Some((name.to_owned(), number))
    };
    body.split(',').map(str::trim).filter(|text| !text.is_empty()).map(member).collect()
}
