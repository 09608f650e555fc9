//! Runs each fuzz target on its seeds, and on seeded changes to them. `TILLER_MUTATIONS` sets how many.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, panic};

use fastrand::Rng;
use tiller_fuzzing::*;

type Target = fn(&[u8]) -> bool;

const TARGETS: [(&str, Target); 12] = [
    ("framing", framing),
    ("request", request),
    ("value", value),
    ("cue", cue),
    ("project", project),
    ("journal", journal),
    ("tixl", tixl),
    ("wgsl", wgsl),
    ("luau", luau),
    ("gltf", gltf),
    ("obj", obj),
    ("number_format", number_format),
];
const NUMBERS: &str =
    "0 1 2 3 -1 0.5 255 65536 2147483647 4294967295 18446744073709551615 1e38 1e308 1e-320";
const WORDS: &str = "null true [] {} \"\" ( ) [ ] { } , : . \" \\ @ # $ ${ /* // --- \\ud800 é 🦀 \u{feff} \r \n \0 NaN";

fn one_of(choices: &'static str, random: &mut Rng) -> &'static [u8] {
    random.choice(choices.split(' ').collect::<Vec<_>>()).unwrap().as_bytes()
}

/// Changes one word, number or sign, which keeps most of a file readable where changing a byte would not.
fn mutate(bytes: &[u8], random: &mut Rng) -> Vec<u8> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-".contains(byte);
    let mut parts: Vec<&[u8]> = bytes.chunk_by(|a, b| is_word(a) && is_word(b)).collect();
    let mut find = |wanted: &dyn Fn(&u8) -> bool| {
        let found: Vec<_> = (0..parts.len()).filter(|at| wanted(&parts[*at][0])).collect();
        random.choice(found)
    };
    let Some(any) = find(&|_| true) else { return Vec::new() };
    let [word, other, number] =
        [find(&is_word), find(&is_word), find(&u8::is_ascii_digit)].map(|at| at.unwrap_or(any));
    match random.u8(..12) {
        0..4 => parts[number] = one_of(NUMBERS, random),
        4..7 => parts[word] = parts[other],
        7 => parts[word] = one_of(WORDS, random),
        8 | 9 => parts.insert(any, one_of(WORDS, random)),
        10 => _ = parts.drain(any..parts.len().min(any + random.usize(1..8))),
        _ => parts.truncate(any),
    }
    parts.concat()
}

/// One test, because the hook is the process's. It also sees the panics that the product catches.
#[test]
fn no_parser_panics() {
    static PANICS: AtomicUsize = AtomicUsize::new(0);
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        PANICS.fetch_add(1, Ordering::SeqCst);
        report(panic);
    }));
    let rounds = std::env::var("TILLER_MUTATIONS").map_or(500, |it| it.parse().unwrap());
    let mut faults = Vec::new();
    for (name, target) in TARGETS {
        let folder = format!("{}/../../fuzz/seeds/{name}", env!("CARGO_MANIFEST_DIR"));
        let files =
            fs::read_dir(folder).unwrap().map(|entry| fs::read(entry.unwrap().path()).unwrap());
        let mut seeds: Vec<_> = files.collect();
        seeds.sort();
        let refused = seeds.iter().filter(|seed| !target(seed));
        faults.extend(
            refused.map(|seed| {
                format!("{name} refuses its seed {:.60}", String::from_utf8_lossy(seed))
            }),
        );

        let mut random = Rng::with_seed(9042);
        for round in 0..rounds {
            let seed = random.choice(&seeds).unwrap().clone();
            let input = (0..random.u8(1..4)).fold(seed, |input, _| mutate(&input, &mut random));
            _ = panic::catch_unwind(|| target(&input));
            if PANICS.swap(0, Ordering::SeqCst) > 0 {
                let kept = format!("{}/{name}-{round}", env!("CARGO_TARGET_TMPDIR"));
                fs::write(&kept, input).unwrap();
                faults.push(format!("{name} panics on {kept}"));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
