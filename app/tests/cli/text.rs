//! Text means the same however it was saved, and stays text wherever it is copied.

use crate::shell::{Folder, have_program};

const PLAIN: &str = "function y = f(x)\n%{\nCOMMENT\n%}\ny = [x, ... COMMENT\n    2];\nend\n";

#[test]
fn sources_and_projects_give_one_result_however_they_are_saved() {
    let project = "// mat2cuda project\n// COMMENT\nProject(entry: \"f.m\", test: \"disp(f(1))\")\n";
    let forms: [fn(&str) -> Vec<u8>; 6] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace("    ", "\t").trim_end().into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| commented(text, b"caf\xe9 \x96 cr\xe8me"),
        // In Shift-JIS, the last character ends in the byte of a backslash.
        |text| commented(text, b"\x8cv\x8eZ\x8c\x8b\x89\xca\x82\xcc\x95\\"),
    ];
    for form in forms {
        let folder = Folder::new().with("f.m", form(PLAIN)).with("f.prj", form(project));
        folder.run("check f.prj").exits(0).prints("     1     2\n");
    }
}

fn commented(text: &str, comment: &[u8]) -> Vec<u8> {
    Vec::from_iter(text.split("COMMENT").map(str::as_bytes)).join(comment)
}

const AWKWARD: &str = r#"function y = f(lambda, NULL, call, INT_MAX)
%F */ """ ''' \N{x} \u12 ??/
% </script> ${HOME} $(touch escaped) ends \
y = lambda + NULL; % ??/
y = y + call + INT_MAX; % \
fprintf('%s "q" \\ ??! %%n\n', 'a"b\n */ é \');
if y < 0, error('100% "sure" %s %n \'); end
end
"#;

#[test]
fn comments_strings_names_and_paths_stay_text() {
    const HOME: &str = "a\"b$(touch escaped)`touch escaped`;%s,*";
    let mut folder = Folder::new().with(&format!("{HOME}/f.m"), AWKWARD);
    folder.path.push(HOME);
    let printed = "a\"b\\n */ é \\ \"q\" \\ ??! %n\n";
    folder.run("codegen f.m --args {1,2,3,4} --build python --on cpu --report -d . --verify").exits(0).prints(printed);
    assert!(!folder.read("report.html").contains("</script> $"));
    if have_program("python3") {
        folder.shell("python3 -W error -m py_compile f.py").exits(0);
    }
    folder.shell("find .. -name escaped").prints("");
}

#[test]
fn fields_may_have_the_names_of_keywords_and_macros() {
    let folder = Folder::new().with("f.m", "function s = f(s)\ns.new = s.new_ + s.SEEK_SET;\nend");
    let args = "{struct('new', 1, 'new_', 2, 'SEEK_SET', 3, 'UINT8_MAX', 4)}";
    folder.run(&format!("codegen f.m --args \"{args}\" --on cpu --build exe --verify")).exits(0);
}

#[test]
fn opening_a_project_runs_nothing() {
    let project = r#"Project(entry: "f.m", test: "mkdir ran", args: "{mkdir('ran')}",
        settings: (compiler_flags: "-ccbin ./theirs", globals: [("g", "mkdir('ran')")]))"#;
    let folder = Folder::new().with("f.m", PLAIN).with("f.prj", project);
    folder.run("screen f.prj").exits(0).says("the project sets the compiler flags -ccbin ./theirs");
    assert!(!folder.has("ran"));
}
