//! Words and places the errors of naga's validator, which knows values and types only by their numbers.

use std::error::Error;

use naga::common::wgsl::{TryToWgsl, TypeContext};
use naga::front::Typifier;
use naga::proc::ResolveContext;
use naga::valid::{CallError, EntryPointError, ExpressionError, FunctionError, ValidationError};
use naga::{
    Block, Expression, Function, GlobalVariable, Handle, Module, ScalarKind, Span, Statement, Type,
    TypeInner, WithSpan,
};

use super::outline::{function_named, words};
use super::parse::Fault;
use super::source::Joined;

pub(super) fn explain(
    source: &Joined,
    module: &Module,
    error: &WithSpan<ValidationError>,
) -> Fault {
    let in_function = |function, error| Body { module, function }.explain(error);
    let (name, explained) = match error.as_inner() {
        ValidationError::EntryPoint {
            source: EntryPointError::BindingCollision(global), ..
        } => {
            return collision(source, module, *global);
        }
        ValidationError::GlobalVariable { handle, .. }
            if let Some(fault) = bound_bool(source, module, *handle) =>
        {
            return fault;
        }
        ValidationError::EntryPoint { name, source: EntryPointError::Function(error), .. } => {
            let entry = module.entry_points.iter().find(|entry| entry.name == *name);
            (Some(name), entry.and_then(|entry| in_function(&entry.function, error)))
        }
        ValidationError::Function { handle, name, source: error } => {
            (Some(name), in_function(&module.functions[*handle], error))
        }
        ValidationError::EntryPoint { name, .. } => (Some(name), None),
        _ => (None, None),
    };
    // Spans run from the outermost item to the innermost.
    let spans = error.spans().map(|(span, _)| *span);
    let (spans, message) = match explained {
        Some((span, message)) => (vec![span], message),
        None => (spans.collect(), root_cause(error.as_inner())),
    };
    let starts: Vec<_> = spans.iter().filter_map(|span| Some(span.to_range()?.start)).collect();
    let innermost = starts.iter().rfind(|&&start| !source.is_shared(start)).or(starts.last());
    let offset = innermost.copied().or_else(|| function_named(&source.code, name?));
    Fault { offset: offset.unwrap_or(0), message }
}

/// The last error of the chain, without the numbers such as `[4]` that stand for values and types.
fn root_cause(error: &dyn Error) -> String {
    let chain = std::iter::successors(Some(error), |&error| error.source());
    let message = chain.last().map_or_default(ToString::to_string);
    let is_number =
        |word: &str| word.strip_circumfix('[', ']').is_some_and(|it| it.parse::<u32>().is_ok());
    message
        .split(' ')
        .map(|word| if is_number(word) { "this" } else { word })
        .collect::<Vec<_>>()
        .join(" ")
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

/// At the `bool` that `global` is or holds, if the program is to fill it.
fn bound_bool(source: &Joined, module: &Module, global: Handle<GlobalVariable>) -> Option<Fault> {
    let variable = Some(&module.global_variables[global]).filter(|it| it.binding.is_some())?;
    let is_bool = |ty: Handle<Type>| module.types[ty].inner.scalar_kind() == Some(ScalarKind::Bool);
    let (name, span) = match &module.types[variable.ty].inner {
        TypeInner::Struct { members, .. } => {
            (&members.iter().find(|it| is_bool(it.ty))?.name, module.types.get_span(variable.ty))
        }
        _ if is_bool(variable.ty) => (&variable.name, module.global_variables.get_span(global)),
        _ => return None,
    };
    let (name, range) = (name.as_deref()?, span.to_range()?);
    let (at, _) = words(&source.code[range.clone()]).find(|(_, word)| *word == name)?;
    let message = format!(
        "`{name}` is a bool, which a buffer cannot hold; make it a u32 with `/// @bool` above it"
    );
    Some(Fault { offset: range.start + at, message })
}

struct Body<'a> {
    module: &'a Module,
    function: &'a Function,
}

impl Body<'_> {
    /// naga places these at the value, which for a name is where that was declared.
    fn explain(&self, error: &FunctionError) -> Option<(Span, String)> {
        let name = self.function.name.as_deref()?;
        let at = |is_it: &dyn Fn(&Statement) -> bool| find(&self.function.body, is_it);
        Some(match *error {
            FunctionError::InvalidReturnType { expression, expected_ty } => {
                let given = expression.map_or(Some("nothing".into()), |it| self.type_of(it))?;
                let wanted = expected_ty.map_or("nothing".into(), |it| self.named(it));
                let span =
                    at(&|it| matches!(it, Statement::Return { value } if *value == expression))?;
                match span.is_defined() {
                    true => {
                        (span, format!("this returns {given}, but `{name}` must return {wanted}"))
                    }
                    false => (
                        span,
                        format!("`{name}` must return {wanted}, but can end without doing so"),
                    ),
                }
            }
            FunctionError::InvalidIfType(wrong) => (
                at(&|it| matches!(it, Statement::If { condition, .. } if *condition == wrong))?,
                format!("a condition must be a bool, but this is {}", self.type_of(wrong)?),
            ),
            FunctionError::InvalidSwitchType(wrong) => (
                at(&|it| matches!(it, Statement::Switch { selector, .. } if *selector == wrong))?,
                format!("a switch takes an integer, but this is {}", self.type_of(wrong)?),
            ),
            FunctionError::InvalidStoreTypes { pointer: place, value } => (
                at(
                    &|it| matches!(it, Statement::Store { pointer, value: stored } if (*pointer, *stored) == (place, value)),
                )?,
                format!("this assigns {} to {}", self.type_of(value)?, self.type_of(place)?),
            ),
            FunctionError::InvalidStorePointer(place) => (
                at(&|it| matches!(it, Statement::Store { pointer, .. } if *pointer == place))?,
                "this can only be read; copy it into a `var` to change it".into(),
            ),
            FunctionError::InvalidCall {
                function: called,
                error: CallError::ArgumentType { index, required, seen_expression },
            } => (
                at(&|it| {
                    matches!(it, Statement::Call { function, arguments, .. }
                        if *function == called && arguments.get(index) == Some(&seen_expression))
                })?,
                format!(
                    "argument {} of `{}` must be {}, but is {}",
                    index + 1,
                    self.module.functions[called].name.as_deref()?,
                    self.named(required),
                    self.type_of(seen_expression)?,
                ),
            ),
            FunctionError::Expression { handle, ref source } => {
                (self.function.expressions.get_span(handle), self.in_expression(handle, source)?)
            }
            _ => return None,
        })
    }

    fn in_expression(&self, handle: Handle<Expression>, error: &ExpressionError) -> Option<String> {
        Some(match (error, &self.function.expressions[handle]) {
            (
                ExpressionError::InvalidBinaryOperandTypes { .. },
                &Expression::Binary { op, left, right },
            ) => {
                format!("{op:?} cannot take {} and {}", self.type_of(left)?, self.type_of(right)?)
            }
            (&ExpressionError::InvalidUnaryOperandType(op, value), _) => {
                format!("{op:?} cannot take {}", self.type_of(value)?)
            }
            (&ExpressionError::InvalidArgumentType(function, index, value), _) => {
                let (name, given) = (function.try_to_wgsl()?, self.type_of(value)?);
                format!("argument {} of `{name}` cannot be {given} here", index + 1)
            }
            (
                ExpressionError::SelectValuesTypeMismatch { .. }
                | ExpressionError::SelectConditionNotABool { .. },
                &Expression::Select { reject, accept, condition },
            ) => format!("`select` cannot take {}", self.types_of(&[reject, accept, condition])?),
            (ExpressionError::Compose(_), Expression::Compose { ty, components }) => {
                format!("{} cannot be made of {}", self.named(*ty), self.types_of(components)?)
            }
            _ => return None,
        })
    }

    fn types_of(&self, values: &[Handle<Expression>]) -> Option<String> {
        let types: Option<Vec<_>> = values.iter().map(|&value| self.type_of(value)).collect();
        Some(types?.join(", "))
    }

    /// For a variable, the type of what it holds.
    fn type_of(&self, value: Handle<Expression>) -> Option<String> {
        let Self { module, function } = self;
        let context =
            ResolveContext::with_locals(module, &function.local_variables, &function.arguments);
        let mut typifier = Typifier::new();
        typifier.grow(value, &function.expressions, &context).ok()?;
        let held = typifier.get(value, &module.types).pointer_base_type();
        Some(module.types.type_resolution_to_string(held.as_ref().unwrap_or(&typifier[value])))
    }

    fn named(&self, ty: Handle<Type>) -> String {
        self.module.types.type_to_string(ty)
    }
}

/// The span of the first statement that `is_it`, however deep.
fn find(block: &Block, is_it: &dyn Fn(&Statement) -> bool) -> Option<Span> {
    block.span_iter().find_map(|(statement, span)| match statement {
        _ if is_it(statement) => Some(*span),
        Statement::Block(inner) => find(inner, is_it),
        Statement::If { accept: one, reject: other, .. }
        | Statement::Loop { body: one, continuing: other, .. } => {
            find(one, is_it).or_else(|| find(other, is_it))
        }
        Statement::Switch { cases, .. } => cases.iter().find_map(|case| find(&case.body, is_it)),
        _ => None,
    })
}
