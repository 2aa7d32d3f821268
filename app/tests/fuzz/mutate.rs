//! Small random changes to a sample.

use std::ops::Range;

use fastrand::Rng;

/// What sits at the edges of grammars, of encodings and of number types.
const WORDS: &str = "( ) [ ] { } ' \" % %{ %} ... @ : ; , . = ~ \\ * < > / & end function if else for while break \
    return arguments global persistent 0 1 -1 0.5 [] NaN Inf 1i 1e308 4294967296 99999999999999999999 é 𝒙 \u{feff} \0";
const COUNTS: [u32; 8] = [0, 1, 8, 14, 0xffff, 0x7fff_ffff, 0x8000_0000, 0xffff_ffff];

pub fn mutant(samples: &[Vec<u8>], random: &mut Rng) -> Vec<u8> {
    let mut bytes = random.choice(samples).unwrap().clone();
    for _ in 0..random.choice([1, 1, 1, 2, 3, 8]).unwrap() {
        let (place, new) = change(&bytes, samples, random);
        bytes.splice(place, new);
    }
    bytes
}

/// A part of `bytes`, and what to put there.
fn change(bytes: &[u8], samples: &[Vec<u8>], random: &mut Rng) -> (Range<usize>, Vec<u8>) {
    let at = random.usize(..=bytes.len());
    let from = |start: usize, length: usize| start..bytes.len().min(start + length);
    let word = Vec::from(random.choice(Vec::from_iter(WORDS.split(' '))).unwrap());
    let is_line_end = |byte: u8| byte == b'\n';
    let ends_name = |byte: u8| !byte.is_ascii_alphanumeric();
    match random.u8(..12) {
        0 => (from(at, 1), vec![random.u8(..)]),
        1 => (from(at - at % 4, 4), random.choice(COUNTS).unwrap().to_le_bytes().into()),
        2 => (from(at, random.usize(..20)), Vec::new()),
        3 => (at..bytes.len(), Vec::new()),
        4 => (at..at, word),
        5 => (at..at, word.repeat(random.usize(..3000))),
        6 => (at..at, stretch(random.choice(samples).unwrap(), is_line_end, random)),
        // These keep most text grammatical, and so reach what lies behind the parser.
        7 => (around(bytes, at, is_line_end), stretch(bytes, is_line_end, random)),
        8 => (around(bytes, at, ends_name), word),
        _ => (around(bytes, at, ends_name), stretch(bytes, ends_name, random)),
    }
}

/// The run of bytes at a place that holds no boundary.
fn around(bytes: &[u8], at: usize, is_boundary: fn(u8) -> bool) -> Range<usize> {
    let before = bytes[..at].iter().rev().take_while(|&&byte| !is_boundary(byte)).count();
    at - before..at + bytes[at..].iter().take_while(|&&byte| !is_boundary(byte)).count()
}

fn stretch(bytes: &[u8], is_boundary: fn(u8) -> bool, random: &mut Rng) -> Vec<u8> {
    bytes[around(bytes, random.usize(..=bytes.len()), is_boundary)].to_vec()
}
