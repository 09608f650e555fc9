//! Parses and validates WGSL with naga, and words its errors.

use std::error::Error;

use naga::front::wgsl::ParseError;
use naga::valid::{
    Capabilities, EntryPointError, ModuleInfo, ValidationError, ValidationFlags, Validator,
};
use naga::{Block, GlobalVariable, Handle, Module, Statement, WithSpan};

use super::Diagnostic;
use super::remains::Remains;
use super::source::{Joined, library};

const MAX_ERRORS: usize = 20;
/// Also counts the errors that only follow from earlier ones.
const MAX_ATTEMPTS: usize = 100;

/// An error at a byte of the joined code.
struct Fault {
    offset: usize,
    message: String,
}

/// naga stops at its first error. Cutting out the code that holds it and trying again finds the next one.
pub(super) fn parse(source: &Joined) -> Result<(Module, ModuleInfo), Vec<Diagnostic>> {
    let mut fault = match read(source, &source.code).and_then(|it| validate(source, it)) {
        Ok(valid) => return Ok(valid),
        Err(fault) => fault,
    };
    let (mut remains, mut found) = (Remains::new(&source.code), Vec::new());
    for _ in 0..MAX_ATTEMPTS {
        if !remains.may_have_caused(fault.offset) {
            found.push(source.diagnostic(fault.offset, fault.message));
        }
        if found.len() == MAX_ERRORS || !remains.cut_around(fault.offset) {
            break;
        }
        let module = read(source, remains.code()).map(excuse_missing_returns);
        match module.and_then(|module| validate(source, module)) {
            Ok(_) => break,
            Err(next) => fault = next,
        }
    }
    found.sort();
    found.dedup();
    Err(found)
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
        Err(error) => Err(validation_error(source, &module, &error)),
    }
}

/// A function that has lost its `return` gets a bare one from naga, which its validator would refuse.
fn excuse_missing_returns(mut module: Module) -> Module {
    let functions = module.functions.iter_mut().map(|(_, function)| function);
    for function in functions.chain(module.entry_points.iter_mut().map(|it| &mut it.function)) {
        drop_bare_returns(&mut function.body);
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
    if let Some(hint) = import_hint(&message) {
        return message + &hint;
    }
    for detail in error.labels().map(|(_, label)| label).take(1).chain(error.notes()) {
        if !message.contains(detail) {
            message = format!("{message}; {detail}");
        }
    }
    message
}

/// Names the shared helper that declares the identifier which `message` misses.
fn import_hint(message: &str) -> Option<String> {
    let name =
        message.strip_prefix("no definition in scope for identifier: ")?.trim_matches(['`', '\'']);
    let declarations = [
        format!("fn {name}("),
        format!("struct {name} "),
        format!("> {name}:"),
        format!("const {name} "),
    ];
    let (helper, _) =
        library().find(|(_, text)| declarations.iter().any(|declared| text.contains(declared)))?;
    Some(format!("; add `#import {helper}`"))
}

/// Names all that share a binding with `global`, at the last of them that the author wrote.
fn collision(source: &Joined, module: &Module, global: Handle<GlobalVariable>) -> Fault {
    let globals = &module.global_variables;
    let rivals = || globals.iter().filter(|(_, other)| other.binding == globals[global].binding);
    let starts =
        rivals().filter_map(|(handle, _)| Some(globals.get_span(handle).to_range()?.start));
    let names: Vec<_> = rivals().filter_map(|(_, rival)| rival.name.as_deref()).collect();
    let message = format!("`{}` have the same @group and @binding", names.join("` and `"));
    Fault { offset: starts.filter(|&start| !source.is_shared(start)).max().unwrap_or(0), message }
}

fn validation_error(source: &Joined, module: &Module, error: &WithSpan<ValidationError>) -> Fault {
    if let ValidationError::EntryPoint {
        source: EntryPointError::BindingCollision(global), ..
    } = error.as_inner()
    {
        return collision(source, module, *global);
    }
    // Spans run from the outermost item to the innermost.
    let starts: Vec<usize> =
        error.spans().filter_map(|(span, _)| Some(span.to_range()?.start)).collect();
    let offset = starts
        .iter()
        .rfind(|&&start| !source.is_shared(start))
        .or(starts.last())
        .map_or(0, |&at| at);
    let first: &dyn Error = error.as_inner();
    let causes: Vec<String> =
        std::iter::successors(Some(first), |&e| e.source()).map(|e| e.to_string()).collect();
    Fault { offset, message: causes.join(": ") }
}
