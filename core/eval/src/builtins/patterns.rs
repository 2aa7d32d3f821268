//! Regular expressions.

use fancy_regex::{Captures, Regex};
use mat2cuda_array::{Array, CellArray, StructArray, Value};

use super::call::{Call, MANY, Native, each_item, item_dims, items, one, one_text, pure, text_like, text_values};
use crate::text::unescape;
use crate::{Error, Result, Values};

pub const NATIVES: &[Native] = &[
    pure("regexp", 2..=MANY, regexp),
    pure("regexpi", 2..=MANY, regexp),
    pure("regexprep", 3..=MANY, regexprep),
    pure("regexptranslate", 2..=2, |call| match (call.text(0)?.as_str(), fancy_regex::escape(&call.text(1)?)) {
        ("escape", escaped) => one_text(&escaped),
        ("wildcard", escaped) => one_text(&escaped.replace("\\*", ".*").replace("\\?", ".")),
        (other, _) => Err(call.unknown_option(other, &["escape", "wildcard"])),
    }),
];

/// In the order that `regexp` gives them unless told otherwise.
const OUTPUTS: [&str; 7] = ["start", "end", "tokenextents", "match", "tokens", "names", "split"];
const MODES: [&str; 9] = [
    "once",
    "ignorecase",
    "matchcase",
    "lineanchors",
    "stringanchors",
    "dotexceptnewline",
    "dotall",
    "emptymatch",
    "freespacing",
];

struct Pattern {
    regex: Regex,
    once: bool,
    keeps_empty: bool,
}

impl Pattern {
    fn new(call: Call, pattern: &str, words: &[String]) -> Result<Self> {
        if let Some(unknown) =
            words.iter().find(|word| !OUTPUTS.contains(&word.as_str()) && !MODES.contains(&word.as_str()))
        {
            return Err(call.unknown_option(unknown, &[&OUTPUTS[..], &MODES].concat()));
        }
        let has = |mode: &str| words.iter().any(|word| word == mode);
        let ignores_case = has("ignorecase") || (call.name == "regexpi" && !has("matchcase"));
        let flags = [
            (ignores_case, "(?i)"),
            (has("lineanchors"), "(?m)"),
            (!has("dotexceptnewline"), "(?s)"),
            (has("freespacing"), "(?x)"),
        ];
        let flags: String = flags.iter().filter(|(on, _)| *on).map(|(_, flag)| *flag).collect();
        let regex = Regex::new(&(flags + pattern))
            .map_err(|error| Error::argument(format!("`{pattern}` is not a valid pattern: {error}")))?;
        Ok(Self { regex, once: has("once"), keeps_empty: has("emptymatch") })
    }

    fn matches<'t>(&self, text: &'t str) -> Result<Vec<Captures<'t>>> {
        let found = self
            .regex
            .captures_iter(text)
            .filter(|found| self.keeps_empty || !matches!(found, Ok(found) if found[0].is_empty()));
        let found = found.take(if self.once { 1 } else { usize::MAX }).collect::<Result<_, _>>();
        found.map_err(|error| Error::argument(format!("the pattern is too costly to match: {error}")))
    }

    fn output(&self, kind: &str, text: &str, matches: &[Captures]) -> Value {
        let position = |byte: usize| text[..byte].encode_utf16().count() as f64;
        let range = |found: &Captures, group: usize| {
            found.get(group).or(found.get(0).filter(|_| group == 0)).map_or(0..0, |part| part.range())
        };
        let groups = if self.regex.captures_len() > 1 { 1..self.regex.captures_len() } else { 0..1 };
        let each = |describe: &dyn Fn(&Captures) -> Value, missing: Value| match self.once {
            true => matches.first().map_or(missing, describe),
            false => CellArray::new(
                [usize::from(!matches.is_empty()), matches.len()],
                matches.iter().map(describe).collect(),
            )
            .into(),
        };
        let positions = |at: &dyn Fn(&Captures) -> f64| {
            Array::new([usize::from(!matches.is_empty()), matches.len()], matches.iter().map(at).collect()).into()
        };
        match kind {
            "start" => positions(&|found| position(range(found, 0).start) + 1.0),
            "end" => positions(&|found| position(range(found, 0).end)),
            "match" => each(&|found| Value::text(&found[0]), Value::text("")),
            "tokens" => {
                let tokens = |found: &Captures| {
                    CellArray::row(text_values(groups.clone().map(|group| &text[range(found, group)]))).into()
                };
                each(&tokens, CellArray::new([0, 0], Vec::new()).into())
            }
            "tokenextents" => {
                let extents = |found: &Captures| {
                    let starts = groups.clone().map(|group| position(range(found, group).start) + 1.0);
                    Array::new(
                        [groups.len(), 2],
                        starts.chain(groups.clone().map(|group| position(range(found, group).end))).collect(),
                    )
                    .into()
                };
                each(&extents, Value::empty())
            }
            "names" => {
                let mut record = StructArray::new([usize::from(!matches.is_empty()), matches.len()]);
                for (group, name) in
                    self.regex.capture_names().enumerate().filter_map(|(group, name)| Some((group, name?)))
                {
                    record
                        .field_mut(name)
                        .iter_mut()
                        .zip(matches)
                        .for_each(|(to, found)| *to = Value::text(&text[range(found, group)]));
                }
                record.into()
            }
            _ => {
                let starts = std::iter::once(0).chain(matches.iter().map(|found| range(found, 0).end));
                let ends = matches.iter().map(|found| range(found, 0).start).chain([text.len()]);
                CellArray::row(text_values(starts.zip(ends).map(|(start, end)| &text[start..end]))).into()
            }
        }
    }
}

fn lower_case_words(call: Call) -> Result<Vec<String>> {
    Ok(call.words()?.iter().map(|word| word.to_lowercase()).collect())
}

fn regexp(call: Call) -> Result<Values> {
    let (subjects, words) = (call.texts(0)?, lower_case_words(call.skip(2))?);
    let pattern = Pattern::new(call, &call.text(1)?, &words)?;
    let matches = subjects.iter().map(|text| pattern.matches(text)).collect::<Result<Vec<_>>>()?;
    let asked = words.iter().map(String::as_str).filter(|word| OUTPUTS.contains(word));
    let kinds = asked.chain(OUTPUTS.into_iter().filter(|kind| words.iter().all(|word| word != kind)));
    let output = |kind| {
        let mut each: Vec<_> =
            subjects.iter().zip(&matches).map(|(text, matches)| pattern.output(kind, text, matches)).collect();
        if call.args[0].as_cell().is_some() {
            CellArray::new(item_dims(&call.args[0]), each).into()
        } else {
            each.remove(0)
        }
    };
    Ok(kinds.take(call.nargout.max(1)).map(output).collect())
}

fn regexprep(call: Call) -> Result<Values> {
    let (words, replacements, mut result) = (lower_case_words(call.skip(3))?, call.texts(2)?, call.args[0].clone());
    call.read(0, "text", |subject| items(subject).iter().all(|item| item.as_text().is_some()).then_some(()))?;
    for (pattern, replacement) in call.texts(1)?.iter().zip(replacements.iter().cycle()) {
        if replacement.contains("${") {
            return Err(Error::argument("commands in a replacement, `${...}`, are not supported"));
        }
        let pattern = Pattern::new(call, pattern, &words)?;
        result = each_item(&result, &|item| {
            let (text, mut changed, mut done) = (item.as_text().unwrap_or_default(), String::new(), 0);
            for found in pattern.matches(&text)? {
                let range = found.get(0).map_or(done..done, |whole| whole.range());
                changed = changed + &text[done..range.start] + &expand(replacement, &found);
                done = range.end;
            }
            Ok(text_like(item, &(changed + &text[done..])))
        })?;
    }
    one(result)
}

/// Fills in `$1` and `$<name>`, and expands escapes.
fn expand(replacement: &str, found: &Captures) -> String {
    let (mut text, mut rest) = (String::new(), replacement);
    while let Some(first) = rest.chars().next() {
        let second = rest[first.len_utf8()..].chars().next();
        let named = rest.strip_prefix("$<").and_then(|after| after.split_once('>')).map(|(name, _)| name);
        let (piece, length) = match (first, second, named) {
            (.., Some(name)) => (found.name(name).map_or("", |part| part.as_str()).to_owned(), name.len() + 3),
            ('$', Some(digit @ '0'..='9'), _) => {
                (found.get(digit as usize - '0' as usize).map_or("", |part| part.as_str()).to_owned(), 2)
            }
            ('\\', Some('n' | 't' | 'r' | 'f' | 'v' | 'a'), _) => (unescape(&rest[..2]), 2),
            ('\\', Some(literal), _) => (literal.to_string(), 1 + literal.len_utf8()),
            _ => (first.to_string(), first.len_utf8()),
        };
        text += &piece;
        rest = &rest[length..];
    }
    text
}
