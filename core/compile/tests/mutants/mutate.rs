//! Changes to a program that keep it grammatical. In the templates, `$` is the old code and `#` some variable.

use fastrand::Rng;
use mat2cuda_syntax::ast::ExprKind;
use mat2cuda_syntax::{FileId, parse, visit};

use crate::corpus::Case;

const EXPRESSIONS: &str = "0 | 1 | -1 | 2 | 0.5 | 17 | 300 | 1e5 | 1e9 | 1e19 | NaN | Inf | 1i | true | [] | {} | '' | 'all' | \"text\" \
    | ':' | struct() | struct('a', {}) | @sin | zeros(0, 3) | zeros(1, 0) | ones(2, 2, 2) | int8(-3) | intmax('uint64') \
    | # | # | # | # | #(1) | #(end) | #(:) | #(:, 1) | #(2:end) | #(# > 1) | #(#) | numel(#) | size(#) | #{1} | #{:} | #.a \
    | ($)' | -($) | ~($) | single($) | int32($) | uint8($) | uint64($) | logical($) | char($) | complex($) | string($) \
    | {$} | {$, #} | [$, #] | [$; $] | [[], $] | cat(3, $, $) | struct('a', $) | num2cell($) | repmat($, 0, 1) \
    | ($) + # | ($) .* #' | ($) * # | ($) \\ # | ($) ^ 2 | (($) > #) | ($) & # | (($) && #) | (1:($)) | (($):-1:#) \
    | feval(@(e) e, $) | arrayfun(@(e) $, #) | cellfun(@(e) e, {$}, 'UniformOutput', false) | deal($)";

const STATEMENTS: &str = " | $; $ | if numel(#) > 2 && #(1) > 0, $; end | if #(1) > 0, $; else, # = []; end \
    | for q = 1:3, $; end | for q = 1:#(1), $; end | for q = #, $; if q(1), break; end, end | while #(1) > 0, $; end \
    | for q = 1:numel(#), if #(q), continue; end, $; end | switch #(1), case {1, 2}, $; otherwise, return; end \
    | $; #(1) = [] | $; #(:, end) = [] | $; #(end + 1) = # | $; #(#) = # | $; #(:, :, 2) = # | $; #{2} = # | $; #(2).a = # \
    | # = {}; $ | # = struct('a', {}); $ | # = []; $ | [#, #] = deal(#); $ | persistent #; $ | global #; $ | $; clear # \
    | $; disp(#) | $; fprintf('%d %s', #, #)";

pub fn mutant(case: &Case, random: &mut Rng) -> String {
    let mut text = case.excerpt(random.usize(..case.statements()));
    for _ in 0..random.usize(1..4) {
        text = (0..10).find_map(|_| changed(&text, random)).unwrap_or(text);
    }
    text
}

/// `None` if the change broke the syntax after all.
fn changed(text: &str, random: &mut Rng) -> Option<String> {
    let tree = parse(text, FileId(0)).0;
    let function = random.choice(&tree.functions).filter(|_| random.u8(..4) == 0).or(tree.functions.first())?;
    let variables = Vec::from_iter(visit::variables(function));
    let (mut statements, mut expressions, mut callees) = (Vec::new(), Vec::new(), Vec::new());
    visit::statements(&function.body, &mut |stmt| statements.push(stmt.span));
    visit::expressions(&function.body, &mut |expr| match &expr.kind {
        ExprKind::Name(name) if !variables.contains(&name.as_str()) => callees.push(expr.span),
        _ => expressions.push(expr.span),
    });
    let library = Vec::from_iter(mat2cuda_library::names().filter(|function| !function.is_internal()));
    let (builtin, pick) = (&random.choice(library)?.name, random.u8(..10));
    let mut one_of = |templates: &str| random.choice(Vec::from_iter(templates.split(" | "))).map(str::to_owned);
    let (places, template) = match pick {
        0 => (callees, builtin.clone()),
        1 => (expressions, format!("{builtin}({})", one_of("$ | $ | $, # | #, $")?)),
        2..5 => (statements, one_of(STATEMENTS)?),
        _ => (expressions, one_of(EXPRESSIONS)?),
    };
    let place = random.choice(places)?.range();
    let fill = |mark| match mark {
        '$' => Some(text[place.clone()].to_owned()),
        '#' => random.choice(&variables).map(|name| name.to_string()),
        _ => Some(mark.to_string()),
    };
    let new =
        [&text[..place.start], &template.chars().map(fill).collect::<Option<String>>()?, &text[place.end..]].concat();
    parse(&new, FileId(0)).1.is_empty().then_some(new)
}
