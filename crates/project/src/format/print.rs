//! Lays JSON out so that one change is one line of a diff.

use std::fmt::Write;

use serde_json::Value as Json;

/// Down to the entries of a child's `values`, everything has a line of its own.
const OPEN_DEPTH: usize = 5;

pub(super) fn print(out: &mut String, json: &Json, depth: usize) {
    let is_open = match json {
        Json::Array(items) if !items.iter().any(Json::is_object) => false,
        _ => depth <= OPEN_DEPTH || has_rows(json),
    };
    match json {
        Json::Array(items) => {
            block(out, ['[', ']'], items, is_open.then_some(depth), |out, item| {
                print(out, item, depth + 1);
            })
        }
        Json::Object(fields) => {
            block(out, ['{', '}'], fields, is_open.then_some(depth), |out, (key, value)| {
                let _ = write!(out, "{}: ", Json::from(key.as_str()));
                print(out, value, depth + 1);
            })
        }
        scalar => {
            let _ = write!(out, "{scalar}");
        }
    }
}

/// Whether it holds a list of objects, such as keys, steps or the wires of a multi-input.
fn has_rows(json: &Json) -> bool {
    match json {
        Json::Array(items) => {
            items.iter().any(|item| (items.len() > 1 && item.is_object()) || has_rows(item))
        }
        Json::Object(fields) => fields.values().any(has_rows),
        _ => false,
    }
}

/// Writes items between brackets: one a line if a depth is given, else side by side.
fn block<T>(
    out: &mut String,
    [open, close]: [char; 2],
    items: impl IntoIterator<Item = T>,
    depth: Option<usize>,
    write_item: impl Fn(&mut String, T),
) {
    let new_line = |out: &mut String, depth: usize| {
        out.push('\n');
        out.extend(std::iter::repeat_n("  ", depth));
    };
    out.push(open);
    let mut is_first = true;
    for item in items {
        match depth {
            Some(depth) => {
                out.push_str(if is_first { "" } else { "," });
                new_line(out, depth + 1);
            }
            None => out.push_str(if is_first { "" } else { ", " }),
        }
        write_item(out, item);
        is_first = false;
    }
    if let Some(depth) = depth.filter(|_| !is_first) {
        new_line(out, depth);
    }
    out.push(close);
}
