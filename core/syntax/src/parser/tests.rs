use super::parse;
use crate::FileId;
use crate::ast::{Accessor, AccessorKind, Expr, ExprKind, File, StmtKind};

fn parsed(text: &str) -> File {
    let (file, errors) = parse(text, FileId(0));
    assert_eq!(errors, [], "in {text}");
    file
}

fn joined(list: &[Expr]) -> String {
    list.iter().map(show).collect::<Vec<_>>().join(",")
}

/// The expression with every grouping made explicit.
fn show(expr: &Expr) -> String {
    let table = |rows: &[Vec<Expr>]| rows.iter().map(|row| joined(row)).collect::<Vec<_>>().join(";");
    let access = |accessor: &Accessor| match &accessor.kind {
        AccessorKind::Paren(list) => format!("({})", joined(list)),
        AccessorKind::Brace(list) => format!("{{{}}}", joined(list)),
        AccessorKind::Field(name) => format!(".{name}"),
        AccessorKind::DynamicField(name) => format!(".({})", show(name)),
    };
    match &expr.kind {
        ExprKind::Number(value) => value.to_string(),
        ExprKind::Imaginary(value) => format!("{value}i"),
        ExprKind::Integer { value, class } => format!("{value}{class}"),
        ExprKind::Chars(text) => format!("<{text}>"),
        ExprKind::Name(name) => name.clone(),
        ExprKind::Unary(op, operand) => format!("({} {})", op.symbol(), show(operand)),
        ExprKind::Binary(op, left, right) => format!("({}{}{})", show(left), op.symbol(), show(right)),
        ExprKind::Range { start, step, stop } => {
            format!("({}:{}:{})", show(start), step.as_deref().map(show).unwrap_or_default(), show(stop))
        }
        ExprKind::Matrix(rows) => format!("[{}]", table(rows)),
        ExprKind::Cell(rows) => format!("{{{}}}", table(rows)),
        ExprKind::Postfix { base, accessors } => show(base) + &accessors.iter().map(access).collect::<String>(),
        ExprKind::Lambda(lambda) => format!("@{} {}", lambda.inputs.len(), show(&lambda.body)),
        other => format!("{other:?}"),
    }
}

#[track_caller]
fn check(text: &str, expected: &str) {
    let StmtKind::Expr { expr, .. } = &parsed(text).body[0].kind else { panic!("`{text}` is no expression") };
    assert_eq!(show(expr), expected);
}

#[track_caller]
fn check_errors(text: &str, expected: &[(usize, &str)]) {
    let errors = parse(text, FileId(0)).1;
    let line = |offset: u32| text[..offset as usize].matches('\n').count() + 1;
    let found: Vec<_> = errors.iter().map(|error| (line(error.span.start), error.message.as_str())).collect();
    assert_eq!(found, expected);
}

#[test]
fn precedence() {
    check("-a^2'", "(- (' (a^2)))");
    check("2^-a*3", "((2^(- a))*3)");
    check("~a == b | c & d || e", "((((~ a)==b)|(c&d))||e)");
    check("1:a+1 < 2:3:4", "((1::(a+1))<(2:3:4))");
    check("1../v + 3...\n", "((1./v)+3)");
    check("1./v + 2.^v - 1.e1", "(((1./v)+(2.^v))-10)");
}

#[test]
fn blanks_separate_inside_brackets() {
    check("[a -b, a - b, (a -b), v(1) (2), v(1 +1) ~b]", "[a,(- b),(a-b),(a-b),v(1),2,v((1+1)),(~ b)]");
    check("[v' v'; 'a' 'it''s']", "[(' v),(' v);<a>,<it's>]");
    check("[a ... ]\n % note\n -b % row\n 1, 2;\n]", "[a,(- b);1,2]");
    check("{@(x) x+1, @() 'a' c {1}}", "{@1 (x+1),@0 <a>,c,{1}}");
}

#[test]
fn subscripts_and_literals() {
    check("s.a(:, end).(n){1}.end", "s.a(Colon,End).(n){1}.end");
    check("f(x, Mode=2i)", "f(x,<Mode>,2i)");
    check("[0xFF 0x100 0xFFs8 0b101u32]", "[255uint8,256uint16,-1int8,5uint32]");
    check("int64(-9007199254740993)", "int64(-9007199254740993int64)");
}

#[test]
fn command_syntax() {
    check("disp 'a % b' c % note", "disp(<a % b>,<c>)");
    check(
        "codegen -o g f ...\n -args {zeros(3, 'single'), 1};",
        "codegen(<-o>,<g>,<f>,<-args>,<{zeros(3, 'single'), 1}>)",
    );
    check("cd ..", "cd(<..>)");
    check("a - b", "(a-b)");
}

#[test]
fn functions_nest_only_when_they_have_ends() {
    let open = parsed("function a\nif x(end), end\nfunction b\n");
    assert_eq!((open.functions.len(), open.functions[0].nested.len()), (2, 0));
    let closed = parsed("function [p q] = a(~, r)\nfunction b\nend\nend\n");
    assert_eq!((closed.functions.len(), closed.functions[0].nested.len()), (1, 1));
}

#[test]
fn arguments_blocks() {
    let file = parsed("function f(x, o)\narguments\nx double\no.n (1,:) int8 {mustBeReal} = 3\nend\nhold on\nend");
    let option = &file.functions[0].arguments[1];
    assert_eq!(option.size, Some(vec![Some(1), None]));
    assert_eq!(joined(&option.validators), "mustBeReal(o.n)");
    assert_eq!(file.functions[0].body.len(), 1);
}

#[test]
fn comments_stay_with_their_statements() {
    let file = parsed("function f %#codegen\n% Help.\n\n% Above.\n%{\nBlock\n%}\nx = 1; % Beside.\ny = 2;\n");
    let function = &file.functions[0];
    assert_eq!(function.help, [" Help."]);
    assert_eq!(function.body[0].leading, [" Above.", " Block"]);
    assert_eq!(function.body[0].trailing.as_deref(), Some(" Beside."));
    assert_eq!((function.body[1].leading.len(), &function.body[1].trailing), (0, &None));
}

#[test]
fn every_faulty_statement_is_reported_once() {
    check_errors(
        "y = (y * ) + 2;\nif a = 1\n y = 2 x;\nend\nz = 'open\nwhile 1\n",
        &[
            (1, "expected a value, found `)`"),
            (2, "expected the end of the condition, found `=`"),
            (3, "expected an operator or the end of the statement, found `x`"),
            (5, "this text has no closing quote"),
            (6, "this `while` has no matching `end`"),
        ],
    );
    check_errors("x = [1 2\nif x, end\n", &[(1, "this bracket is never closed")]);
}

#[test]
fn depth_is_limited() {
    for text in ["(".repeat(10_000), "if 1,".repeat(10_000), "-".repeat(10_000)] {
        check_errors(&text, &[(1, "this is nested more than 100 levels deep")]);
    }
    check_errors(&"1+".repeat(10_000), &[(1, "this expression has more than 2000 operators")]);
}

#[test]
fn any_fragment_parses_without_panic() {
    let text =
        "function [a,b]=f(x)\narguments\nx (1,:) {g}=1\nend\nfor k=1:2,a{k}.é=[x' ...\n'%'];end\ncd 'a' {b ...\n}\nend";
    let cuts: Vec<_> = text.char_indices().map(|(at, _)| at).collect();
    for (index, &start) in cuts.iter().enumerate() {
        for &end in &cuts[index..] {
            let errors = parse(&text[start..end], FileId(0)).1;
            assert!(errors.iter().all(|error| error.span.end as usize <= end - start));
        }
    }
}
