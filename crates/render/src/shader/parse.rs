//! Parses and validates WGSL with naga, and words its errors.

use naga::front::wgsl::ParseError;
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{Block, Module, Statement};

use super::explain::explain;
use super::remains::Remains;
use super::source::{Joined, library};
use super::{Diagnostic, ErrorSearch};

const UNKNOWN_NAME: &str = "no definition in scope for identifier: ";

/// An error at a byte of the joined code.
pub(super) struct Fault {
    pub offset: usize,
    pub message: String,
}

impl Fault {
    /// Whether it is about the form of the code, which no other declaration has a part in.
    pub fn is_syntax(&self) -> bool {
        self.message.starts_with("expected") || self.message.starts_with("unknown")
    }

    /// The name that nothing declares, if that is the fault.
    pub fn unknown_name(&self) -> Option<&str> {
        unknown_name(&self.message)
    }
}

/// Every error, and the module if its declarations are whole. naga stops at its first error, so the code that holds it
/// is mended or cut out to find the next.
pub(super) fn parse(source: &Joined) -> (Option<(Module, ModuleInfo)>, Vec<Diagnostic>) {
    let mut found = source.unknown_imports.clone();
    let mut fault = match read(source, &source.code).and_then(|it| validate(source, it)) {
        Ok(valid) => return (Some(valid), found),
        Err(fault) => fault,
    };
    let (mut remains, mut search) =
        (Remains::new(&source.code), ErrorSearch::in_code(&source.code));
    loop {
        // A name that nothing declares may come from an import that was not found.
        let knows_all_names = source.unknown_imports.is_empty();
        if (knows_all_names || fault.unknown_name().is_none()) && !remains.may_have_caused(&fault) {
            let (offset, message) = remains.shown(&fault);
            found.push(source.diagnostic(offset, message));
        }
        for (offset, name) in
            remains.undeclared_beside(&fault).into_iter().filter(|_| knows_all_names)
        {
            found.push(source.diagnostic(offset, unknown(name)));
        }
        if !search.may_run(found.len()) {
            found.push(source.diagnostic(fault.offset, ErrorSearch::GIVEN_UP.to_owned()));
            return (None, found);
        }
        // Errors that naga cannot place are at 0, where cutting would not help.
        if fault.offset == 0 && !fault.is_syntax() || !remains.get_past(&fault) {
            return (None, found);
        }
        let module = read(source, remains.code()).map(|it| excuse_missing_returns(it, &remains));
        match module.and_then(|module| validate(source, module)) {
            Ok(valid) => return (remains.has_all_declarations().then_some(valid), found),
            Err(next) => fault = next,
        }
    }
}

fn read(source: &Joined, code: &str) -> Result<Module, Fault> {
    naga::front::wgsl::parse_str(code).map_err(|error| {
        let starts: Vec<usize> =
            error.labels().filter_map(|(span, _)| Some(span.to_range()?.start)).collect();
        let offset = starts.iter().find(|&&start| !source.is_shared(start)).or(starts.first());
        Fault { offset: offset.map_or(0, |&at| at), message: describe(&error) }
    })
}

fn validate(source: &Joined, module: Module) -> Result<(Module, ModuleInfo), Fault> {
    // Only what every backend has, so that a shader that compiles here runs anywhere.
    let capabilities = Capabilities::default() | Capabilities::SHADER_FLOAT16_IN_FLOAT32;
    match Validator::new(ValidationFlags::all(), capabilities).validate(&module) {
        Ok(info) => Ok((module, info)),
        Err(error) => Err(explain(source, &module, &error)),
    }
}

/// A function that has lost its `return` gets a bare one from naga, which its validator would refuse.
fn excuse_missing_returns(mut module: Module, remains: &Remains) -> Module {
    let cut = remains.cut_functions();
    let functions = module.functions.iter_mut().map(|(_, function)| function);
    for function in functions.chain(module.entry_points.iter_mut().map(|it| &mut it.function)) {
        if function.name.as_deref().is_some_and(|name| cut.contains(name)) {
            drop_bare_returns(&mut function.body);
        }
    }
    module
}

fn drop_bare_returns(block: &mut Block) {
    match block.last_mut() {
        Some(Statement::Return { value: None }) => block.cull(block.len() - 1..),
        Some(Statement::Block(inner)) => drop_bare_returns(inner),
        Some(Statement::If { accept, reject, .. }) => {
            [accept, reject].into_iter().for_each(drop_bare_returns)
        }
        Some(Statement::Switch { cases, .. }) => {
            cases.iter_mut().for_each(|case| drop_bare_returns(&mut case.body))
        }
        _ => {}
    }
}

fn describe(error: &ParseError) -> String {
    let mut message = error.message().to_owned();
    if let Some(name) = unknown_name(&message) {
        return unknown(name);
    }
    for detail in error.labels().map(|(_, label)| label).take(1).chain(error.notes()) {
        if !message.contains(detail) {
            message = format!("{message}; {detail}");
        }
    }
    message
}

fn unknown_name(message: &str) -> Option<&str> {
    message.strip_prefix(UNKNOWN_NAME)?.split(['`', '\'']).nth(1)
}

/// Says that nothing declares `name`, and which shared helper would.
fn unknown(name: &str) -> String {
    let declarations = [
        format!("fn {name}("),
        format!("struct {name} "),
        format!("> {name}:"),
        format!("const {name} "),
    ];
    let helper = library().find(|(_, text)| declarations.iter().any(|it| text.contains(it)));
    let hint = helper.map(|(helper, _)| format!("; add `#import {helper}`"));
    format!("{UNKNOWN_NAME}`{name}`{}", hint.unwrap_or_default())
}
