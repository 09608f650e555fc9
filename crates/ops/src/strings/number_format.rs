//! .NET's composite format strings for one number, in the invariant culture, as TiXL's graphs hold them.

use std::sync::Arc;

use tiller_eval::Cx;

/// The widest padding and the most digits.
const MAX_WIDTH: usize = 255;

/// The text, or "Invalid Format" and a warning. `shortest` is the number as Rust prints it.
pub fn format_or_warn(cx: &mut Cx, format: &str, shortest: &str) -> Arc<str> {
    composite(format, shortest).map(Arc::from).unwrap_or_else(|| {
        cx.warn("Format", "this is not a number format; one is {0:0.00}");
        "Invalid Format".into()
    })
}

fn composite(format: &str, shortest: &str) -> Option<String> {
    let (mut text, mut rest) = (String::new(), format);
    while let Some(brace) = rest.find(['{', '}']) {
        let (literal, tail) = rest.split_at(brace);
        text.push_str(literal);
        if tail.starts_with("{{") || tail.starts_with("}}") {
            text.push_str(&tail[..1]);
            rest = &tail[2..];
        } else {
            let item;
            (item, rest) = tail.strip_prefix('{')?.split_once('}')?;
            text.push_str(&padded_item(item, shortest)?);
        }
    }
    Some(text + rest)
}

/// `0[,width][:specifier]`
fn padded_item(item: &str, shortest: &str) -> Option<String> {
    let (head, specifier) = item.split_once(':').unwrap_or((item, ""));
    let (index, width) = head.split_once(',').unwrap_or((head, "0"));
    let signed_width: isize = width.trim().parse().ok().filter(|_| index.trim() == "0")?;
    let width = Some(signed_width.unsigned_abs()).filter(|width| *width <= MAX_WIDTH)?;
    let value: f64 = shortest.parse().ok()?;
    let text =
        if matches!(specifier, "" | "G" | "g" | "G0" | "g0" | "R" | "r") || !value.is_finite() {
            shortest.to_owned()
        } else {
            number(specifier, value)?
        };
    Some(if signed_width < 0 { format!("{text:<width$}") } else { format!("{text:>width$}") })
}

fn number(specifier: &str, value: f64) -> Option<String> {
    let mut characters = specifier.chars();
    let (letter, digits) = (characters.next()?, characters.as_str());
    if !letter.is_ascii_alphabetic() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
        return sections(specifier, value);
    }
    let precision = if digits.is_empty() {
        None
    } else {
        Some(digits.parse().ok().filter(|digits| *digits <= MAX_WIDTH)?)
    };
    let zeros = |default| "0".repeat(precision.unwrap_or(default));
    let width = precision.unwrap_or(0);
    match letter {
        'F' | 'f' => custom(&format!("0.{}", zeros(2)), value),
        'N' | 'n' => custom(&format!("#,0.{}", zeros(2)), value),
        'P' | 'p' => custom(&format!("#,0.{} %", zeros(2)), value),
        'D' | 'd' if value.fract() == 0.0 => custom(&format!("#{}", zeros(1)), value),
        'X' if value.fract() == 0.0 => Some(format!("{:0width$X}", value as i32)),
        'x' if value.fract() == 0.0 => Some(format!("{:0width$x}", value as i32)),
        'E' | 'e' => {
            let (mantissa, exponent) = scientific(value, precision.unwrap_or(6))?;
            Some(format!("{mantissa}{letter}{exponent:+04}"))
        }
        'G' | 'g' => general(value, precision?, if letter == 'G' { 'E' } else { 'e' }),
        _ => None,
    }
}

/// The mantissa, with this many decimals, and the exponent.
fn scientific(value: f64, decimals: usize) -> Option<(String, i32)> {
    let text = format!("{value:.decimals$e}");
    let (mantissa, exponent) = text.split_once('e')?;
    Some((mantissa.to_owned(), exponent.parse().ok()?))
}

/// A `magnitude` with this many decimals. Halves go up, and zeros follow its last digit, where Rust's printing would
/// round to the even digit and go on with those of the binary fraction.
fn fixed(magnitude: f64, decimals: usize) -> String {
    let shortest = magnitude.to_string();
    match shortest.split_once('.').unwrap_or((&shortest, "")) {
        (whole, fraction) if fraction.len() <= decimals => {
            format!("{whole}.{fraction:0<decimals$}")
        }
        _ => format!("{:.decimals$}", magnitude.next_up()),
    }
}

/// At most this many significant digits, with an exponent where they cannot show the number's size.
fn general(value: f64, digits: usize, exponent_letter: char) -> Option<String> {
    let (mantissa, exponent) = scientific(value, digits.checked_sub(1)?)?;
    let trimmed = |text: &str| match text.contains('.') {
        true => text.trim_end_matches('0').trim_end_matches('.').to_owned(),
        false => text.to_owned(),
    };
    Some(if (-4..digits as i32).contains(&exponent) {
        trimmed(&format!("{value:.*}", (digits as i32 - 1 - exponent) as usize))
    } else {
        format!("{}{exponent_letter}{exponent:+03}", trimmed(&mantissa))
    })
}

/// `positive;negative;zero`, where the first stands in for one that is empty or missing.
fn sections(pictures: &str, value: f64) -> Option<String> {
    let section = |index| pictures.split(';').nth(index);
    let own = if value == 0.0 { section(2) } else { section(1).filter(|_| value < 0.0) };
    match own.filter(|picture| !picture.is_empty()) {
        Some(picture) => custom(picture, value.abs()),
        None => custom(section(0)?, value),
    }
}

/// A picture of the number: `0` is a digit, `#` one that may be left out, `,` groups, `%` scales, and the rest is text.
fn custom(picture: &str, value: f64) -> Option<String> {
    let is_place = |character: char| matches!(character, '0' | '#');
    let Some(last_place) = picture.rfind(is_place) else { return Some(picture.to_owned()) };
    let first_place = picture.find(|character| is_place(character) || character == '.')?;
    let (prefix, suffix) =
        (&picture[..first_place], picture[last_place + 1..].trim_start_matches('.'));
    let places =
        Some(&picture[first_place..=last_place]).filter(|places| places.len() <= 2 * MAX_WIDTH)?;
    let (whole_places, fraction_places) = places.split_once('.').unwrap_or((places, ""));

    let decimals = fraction_places.matches(is_place).count();
    // The point is moved in the text, since multiplying would change the last digits.
    let scaled = if picture.contains('%') { format!("{value}e2").parse().ok()? } else { value };
    let digits = fixed(scaled.abs(), decimals);
    let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
    let least_decimals = fraction_places.rfind('0').map_or(0, |place| place + 1).min(decimals);
    let fraction = &fraction[..fraction.trim_end_matches('0').len().max(least_decimals)];

    let sign =
        if value < 0.0 && digits.contains(|digit| ('1'..='9').contains(&digit)) { "-" } else { "" };
    let point = if fraction.is_empty() { "" } else { "." };
    Some(format!("{sign}{prefix}{}{point}{fraction}{suffix}", whole_part(whole_places, whole)))
}

/// Fills the places from the right, keeping any text between them.
fn whole_part(places: &str, digits: &str) -> String {
    let least = places.find('0').map_or(0, |first| places[first..].matches(['0', '#']).count());
    let digits = format!("{:0>least$}", digits.trim_start_matches('0'));
    let mut places_left = places.chars().rev().filter(|place| *place != ',');
    let mut reversed = Vec::new();
    for (index, digit) in digits.chars().rev().enumerate() {
        reversed.extend(places_left.by_ref().take_while(|place| !matches!(place, '0' | '#')));
        reversed.extend((places.contains(',') && index > 0 && index % 3 == 0).then_some(','));
        reversed.push(digit);
    }
    reversed.into_iter().rev().collect()
}

#[cfg(test)]
mod tests {
    use super::composite;

    #[test]
    fn formats_as_dotnet_does() {
        let cases = [
            ("{0}", "0.1", "0.1"),
            ("{0:0.000}", "3.14159", "3.142"),
            ("{0:0}", "2.5", "3"),
            ("{0:000}", "-7", "-007"),
            ("{0:0.##} m", "1.5", "1.5 m"),
            ("{0:#.0}", "0.25", ".3"),
            ("{0:00:00}", "512", "05:12"),
            ("{0:0%}", "0.256", "26%"),
            ("{0:N0}", "1234567", "1,234,567"),
            ("{0:F6}", "2000000000", "2000000000.000000"),
            ("{0:0.000}", "10000000000000", "10000000000000.000"),
            ("{0:F20}", "0.1", "0.10000000000000000000"),
            ("{0:0.00}", "1.005", "1.01"),
            ("{0:0%}", "0.145", "15%"),
            ("{0:+0.0;(0.0);none}", "1.5", "+1.5"),
            ("{0:+0.0;(0.0);none}", "-1.5", "(1.5)"),
            ("{0:+0.0;(0.0);none}", "0", "none"),
            ("{0:0;;none}", "-2", "-2"),
            ("{0:F1}", "-1234.56", "-1234.6"),
            ("{0:P1}", "0.5", "50.0 %"),
            ("{0:D4}", "42", "0042"),
            ("{0:X2}", "10", "0A"),
            ("{0:E2}", "1234", "1.23E+003"),
            ("{0:G}", "0.1", "0.1"),
            ("{0:G4}", "123.4546", "123.5"),
            ("{0:G2}", "12345.6789", "1.2E+04"),
            ("{0:g3}", "0.0000023", "2.3e-06"),
            ("[{0,5}|{0,-3}]", "7", "[    7|7  ]"),
            ("{{é{0:0 €}}}", "7", "{é7 €}"),
        ];
        for (format, value, expected) in cases {
            assert_eq!(composite(format, value).as_deref(), Some(expected), "{format}");
        }
    }

    #[test]
    fn refuses_what_dotnet_refuses() {
        for format in ["{0", "0}", "{1}", "{}", "{0:Q}", "{0:D}", "{0,99999999}", "{0:F99999}"] {
            assert_eq!(composite(format, "0.5"), None, "{format}");
        }
    }
}
