//! Command-line arguments from a method's parameter schema, and parameters from those arguments.

use clap::builder::{PossibleValuesParser, TypedValueParser, ValueParser};
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches};
use heck::{ToKebabCase, ToShoutySnakeCase};
use serde_json::{Map, Value};

use super::{Params, Row};
use crate::input::finite;

/// Shorter spellings of the options that are typed most.
const ALIASES: &[(&str, &str)] =
    &[("childId", "op"), ("childIds", "ops"), ("compositionId", "in"), ("timeInSecs", "time")];

/// Where the operator may be left out, it is also taken as an option, as the other commands that look take it.
const OP: &str = "op";

/// What one word on the command line stands for.
#[derive(Clone)]
enum Word {
    Whole(Value),
    Item(Value),
    Entry(String, Value),
}

/// A positional argument of the table.
struct Positional {
    param: &'static str,
    /// The parameter that follows a dot in the same word.
    slot: Option<&'static str>,
    shown: &'static str,
    required: bool,
}

fn positionals(row: &Row) -> impl Iterator<Item = Positional> {
    row.positionals.iter().map(|spec| {
        let (params, shown) = spec.trim_start_matches('?').split_once(':').unwrap_or((spec, spec));
        let (param, slot) =
            params.split_once('.').map_or((params, None), |(param, slot)| (param, Some(slot)));
        Positional { param, slot, shown, required: !spec.starts_with('?') }
    })
}

/// The arguments of a subcommand: its positionals, then an option for every other parameter.
pub fn define(row: &Row, schema: &Value) -> Vec<Arg> {
    let property = |name: &str| &schema["properties"][name];
    let help = |name: &str| {
        let reworded = row.rewords.iter().find(|(param, _)| *param == name).map(|(_, help)| *help);
        reworded.or(property(name)["description"].as_str()).unwrap_or_default()
    };
    let by_position = positionals(row).map(|Positional { param, slot, shown, required }| {
        let after_dot = slot.map_or_default(|slot| format!(" After a dot: {}", help(slot)));
        // Values such as -1,0,0 are not options.
        let arg = typed(param, property(param)).allow_hyphen_values(param == "value");
        arg.value_name(shown).required(required).help(format!("{}{after_dot}", help(param)))
    });
    let is_taken = |name: &str| {
        row.hidden().any(|hidden| hidden == name)
            || positionals(row).any(|positional| positional.param == name)
    };
    let names = schema["properties"]
        .as_object()
        .into_iter()
        .flat_map(Map::keys)
        .filter(|name| !is_taken(name));
    let options = names.map(|name| {
        let is_required = schema["required"]
            .as_array()
            .is_some_and(|names| names.iter().any(|given| given == name));
        let aliases = ALIASES.iter().filter(|(param, _)| param == name).map(|(_, alias)| *alias);
        let arg = typed(name, property(name)).long(name.to_kebab_case()).visible_aliases(aliases);
        let arg = arg
            .value_name(name.to_shouty_snake_case())
            .required(is_required)
            .help(help(name).to_owned());
        match property(name)["type"].as_str() {
            Some("boolean") => arg
                .value_name("BOOL")
                .num_args(0..=1)
                .require_equals(true)
                .default_missing_value("true"),
            Some("array") => arg.value_delimiter(','),
            _ => arg,
        }
    });
    let op = positionals(row).find(|it| it.param == "childId" && !it.required).map(|it| {
        let arg = typed(OP, property(it.param)).long(OP).conflicts_with(it.param);
        arg.value_name(it.shown).help("The same as the argument.")
    });
    by_position.chain(op).chain(options).collect()
}

fn typed(name: &str, schema: &Value) -> Arg {
    let arg = Arg::new(name.to_owned());
    if let Some(members) = schema["enum"].as_array() {
        let members: Vec<String> =
            members.iter().filter_map(Value::as_str).map(str::to_owned).collect();
        let parser = PossibleValuesParser::new(members.clone()).map(move |given| {
            Word::Whole(
                members.iter().find(|member| member.eq_ignore_ascii_case(&given)).cloned().into(),
            )
        });
        return arg.ignore_case(true).value_parser(parser);
    }
    let kind = schema["type"].as_str().unwrap_or_default();
    let parse: fn(&str) -> Result<Word, &'static str> = match kind {
        "boolean" => |word| {
            word.parse::<bool>()
                .map(|flag| Word::Whole(flag.into()))
                .map_err(|_| "expected true or false")
        },
        "integer" => |word| {
            word.parse::<i64>()
                .map(|number| Word::Whole(number.into()))
                .map_err(|_| "expected a whole number")
        },
        "number" => |word| finite(word).map(|number| Word::Whole(number.into())),
        "array" => |word| Ok(Word::Item(word.into())),
        "object" => |word| {
            word.split_once('=')
                .map(|(key, value)| Word::Entry(key.to_owned(), value.into()))
                .ok_or("expected NAME=VALUE")
        },
        // A slot's value goes as text, and is read by the slot's type.
        _ => |word| Ok(Word::Whole(word.into())),
    };
    arg.value_parser(ValueParser::new(parse)).action(if matches!(kind, "array" | "object") {
        ArgAction::Append
    } else {
        ArgAction::Set
    })
}

/// The parameters that the arguments give.
pub fn read(row: &Row, matches: &ArgMatches) -> Result<Params, clap::Error> {
    let mut params: Params =
        row.always.iter().map(|&(name, value)| (name.to_owned(), value.into())).collect();
    for name in matches.ids().map(clap::Id::as_str) {
        // The global options are not words.
        for word in matches.try_get_many::<Word>(name).ok().flatten().into_iter().flatten().cloned()
        {
            match (
                word,
                params.entry(if name == OP { "childId" } else { name }).or_insert(Value::Null),
            ) {
                (Word::Whole(value), param) => *param = value,
                (Word::Item(item), Value::Array(items)) => items.push(item),
                (Word::Item(item), param) => *param = vec![item].into(),
                (Word::Entry(key, value), param) => param[key] = value,
            }
        }
    }
    for Positional { param, slot, shown, .. } in positionals(row) {
        // With the slot as an option, a dot is part of the operator's name.
        let Some(slot) =
            slot.filter(|slot| !params.contains_key(*slot) && !params.contains_key("inputId"))
        else {
            continue;
        };
        let word = params.get(param).and_then(Value::as_str).unwrap_or_default().to_owned();
        match word.rsplit_once('.') {
            Some((child, name)) => {
                params.extend([(param.to_owned(), child.into()), (slot.to_owned(), name.into())])
            }
            None if shown.ends_with(']') => {}
            None => {
                return Err(clap::Error::raw(
                    ErrorKind::InvalidValue,
                    format!("'{word}' is not {shown}\n"),
                ));
            }
        }
    }
    Ok(params)
}
