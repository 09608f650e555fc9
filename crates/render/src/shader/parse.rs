//! Parses and validates WGSL with naga, and words its errors.

use std::error::Error;
use std::ops::Range;

use naga::front::wgsl::ParseError;
use naga::valid::{
    Capabilities, EntryPointError, ModuleInfo, ValidationError, ValidationFlags, Validator,
};
use naga::{GlobalVariable, Handle, Module, WithSpan};

use super::Diagnostic;
use super::source::{Joined, blank, library};

const MAX_ERRORS: usize = 20;

pub(super) fn parse(source: &Joined) -> Result<(Module, ModuleInfo), Vec<Diagnostic>> {
    let module = naga::front::wgsl::parse_str(&source.code)
        .map_err(|error| all_parse_errors(source, error))?;
    // Only what every backend has, so that a shader that compiles here runs anywhere.
    let capabilities = Capabilities::default() | Capabilities::SHADER_FLOAT16_IN_FLOAT32;
    let info = Validator::new(ValidationFlags::all(), capabilities)
        .validate(&module)
        .map_err(|error| vec![validation_error(source, &module, &error)])?;
    Ok((module, info))
}

/// naga stops at its first error. Emptying the function that holds it and parsing again finds the next one.
fn all_parse_errors(source: &Joined, mut error: ParseError) -> Vec<Diagnostic> {
    let mut code = source.code.clone();
    let mut found = Vec::new();
    loop {
        let starts: Vec<usize> =
            error.labels().filter_map(|(span, _)| Some(span.to_range()?.start)).collect();
        let offset = starts
            .iter()
            .find(|&&start| !source.is_shared(start))
            .or(starts.first())
            .map_or(0, |&at| at);
        found.push(source.diagnostic(offset, describe(&error)));
        let Some(body) = function_body_around(&code, offset).filter(|_| found.len() < MAX_ERRORS)
        else {
            break;
        };
        blank(&mut code, body);
        match naga::front::wgsl::parse_str(&code) {
            Ok(_) => break,
            Err(next) => error = next,
        }
    }
    found.sort();
    found.dedup();
    found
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

/// Names all that share a binding with `global`, at the last of them that the author wrote.
fn collision(source: &Joined, module: &Module, global: Handle<GlobalVariable>) -> Diagnostic {
    let globals = &module.global_variables;
    let rivals = || globals.iter().filter(|(_, other)| other.binding == globals[global].binding);
    let starts =
        rivals().filter_map(|(handle, _)| Some(globals.get_span(handle).to_range()?.start));
    let names: Vec<_> = rivals().filter_map(|(_, rival)| rival.name.as_deref()).collect();
    let message = format!("`{}` have the same @group and @binding", names.join("` and `"));
    source.diagnostic(starts.filter(|&start| !source.is_shared(start)).max().unwrap_or(0), message)
}

fn validation_error(
    source: &Joined,
    module: &Module,
    error: &WithSpan<ValidationError>,
) -> Diagnostic {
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
    source.diagnostic(offset, causes.join(": "))
}
