//! The code generation report and the static metrics, which need no GPU.

use crate::shell::{DOUBLE_IT, Folder, finish, have, have_nvcc};

pub const HOSTILE: &str = "=1+1,\"'</title></pre><script>document.title='ran'</script>)";

/// What a page holds after a click.
#[derive(Debug)]
pub struct Seen {
    pub title: String,
    /// The page's own.
    pub scripts: usize,
    pub lit_matlab: Vec<String>,
    pub lit_cuda: Vec<String>,
}

/// Opens a page in headless Chromium, and clicks what the selector finds.
pub fn clicking(folder: &Folder, page: &str, selector: &str) -> Option<Seen> {
    let works = |name: &&str| folder.command(name).arg("--version").output().is_ok_and(|said| said.status.success());
    let browser = ["chromium", "chromium-browser", "google-chrome"].into_iter().find(works);
    let browser = have("Chromium", browser.is_some()).then_some(browser)??;
    let script = format!(
        "<script>
           document.querySelector({selector:?}).click();
           const lit = (pane) => [...document.querySelectorAll(`#${{pane}} .lit`)].map((line) => line.textContent).join('\\n');
           const parts = [document.title, document.scripts.length - 1, lit('matlab'), lit('cuda')];
           document.documentElement.textContent = ['', ...parts, ''].join('¦');
         </script>"
    );
    folder.write("clicked.html", folder.read(page) + &script);
    let mut command = folder.command(browser);
    command.args(["--headless", "--no-sandbox", "--disable-gpu", "--no-first-run", "--user-data-dir=browser"]);
    command.args(["--disable-background-networking", "--disable-component-update", "--dump-dom"]);
    let page = finish(command.arg(folder.path.join("clicked.html"))).exits(0).stdout;
    let page = page.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&");
    let [_, title, scripts, matlab, cuda, _] = page.split('¦').collect::<Vec<_>>()[..] else { panic!("{page}") };
    let [lit_matlab, lit_cuda] = [matlab, cuda].map(|lines| lines.lines().map(str::to_owned).collect());
    Some(Seen { title: title.into(), scripts: scripts.parse().unwrap(), lit_matlab, lit_cuda })
}

/// The report's words, with a `|` between cells. No nvcc is used, unless asked for.
fn report(source: &str, args: &str, with_nvcc: bool) -> String {
    let folder = Folder::new().with("f.m", source);
    let mut command = folder.tool(&format!("codegen f.m --args '{args}' --report --arch 9.0 -d out"));
    finish(command.envs((!with_nvcc).then_some(("MAT2CUDA_TOOLKIT", "none")))).exits(0);
    let html = folder.read("out/report.html").replace("</td>", "|");
    html.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text)).collect()
}

#[track_caller]
fn holds(report: &str, texts: &[&str]) {
    let shown = report.split("Click a line").next().unwrap_or_default();
    texts.iter().for_each(|text| assert!(report.contains(text), "no {text:?} in {shown}"));
}

#[test]
fn a_click_on_either_side_lights_the_other() {
    let source = format!("function y = f(x)\n% {HOSTILE}\nw = sin(x); % {HOSTILE}\ny = cos(w);\nend\n");
    let folder = Folder::new().with("f.m", source);
    finish(folder.tool("codegen f.m --args {ones(999)} --report -d out").env("MAT2CUDA_TOOLKIT", "none")).exits(0);
    let Some(seen) = clicking(&folder, "out/report.html", "#matlab [data-keys='0:3']") else { return };
    assert_eq!((seen.title.as_str(), seen.scripts), ("f: code generation report", 1));
    assert_eq!(seen.lit_matlab, [format!("3w = sin(x); % {HOSTILE}")]);
    assert!(seen.lit_cuda.iter().any(|line| line.contains("rt::sin(")), "{seen:?}");
    assert!(seen.lit_cuda.iter().all(|line| !line.contains("#include")), "{seen:?}");
    let seen = clicking(&folder, "out/report.html", "#cuda .kernel[data-keys~='0:4']").unwrap();
    assert!(seen.lit_matlab.contains(&"4y = cos(w);".to_owned()), "{seen:?}");
}

#[test]
fn static_metrics_list_kernels_memory_and_copies() {
    let report = report("function y = f(x)\nw = x * x;\ny = single(w + 1);\nend\n", "{ones(1000)}", false);
    let texts = [
        "cuBLAS product|f.m:2||x|w|",
        "f_kernel1|f.m:3|1000000|w|y|",
        "w|f.m:2|double|temporary|8.00 MB|",
        "Peak device memory||||16.0 MB|",
        "x|f.m:2|to the GPU|8.00 MB|once|",
        "y|f.m:1|to the host|4.00 MB|once|",
        "f.m:3|y|single 1000x1000|",
        "f.cu, f.h",
        "w (8.00 MB, line 2)",
    ];
    holds(&report, &texts);
    assert!(!report.contains("ptxas"));
}

#[test]
fn a_result_that_is_only_a_formula_keeps_its_name_and_line() {
    holds(
        &report("function y = f(n)\n\ny = 3 * single(1:n);\nend\n", "{1}", false),
        &["f_kernel1|f.m:3|at run time||y|"],
    );
}

#[test]
fn the_general_version_of_a_function_is_not_listed_again() {
    let folder = Folder::new().with("f.m", "function y = f(x)\ny = x - mean(x, 2);\nend\n");
    let mut command = folder.tool("codegen f.m --args {ones(1e5,3)} --any-size --report -d out");
    finish(command.env("MAT2CUDA_TOOLKIT", "none")).exits(0);
    let html = folder.read("out/report.html");
    assert!(html.contains("kernels serve all others"));
    assert_eq!(html.matches("<td>to the GPU</td>").count(), 1);
}

#[test]
fn ptxas_gives_registers_and_spills() {
    if have_nvcc() {
        let report = report(DOUBLE_IT, "{ones(1000)}", true);
        let row = report.split("Resources, from ptxas").nth(1).unwrap().lines().nth(1).unwrap();
        let ["f_kernel1", registers, "0 B", "0 B", "0 B", ""] = row.split('|').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        assert!((8..=64).contains(&registers.parse().unwrap()));
    }
}

#[test]
fn static_advice_names_the_line_and_the_cause() {
    let advises = |body: &str, args: &str, texts: &[&str]| {
        holds(&report(&format!("function y = f(x)\n{body}\nend\n"), args, false), texts);
    };
    let serial = "y = x;\nfor i = 2:numel(x)\ny(i) = sin(y(i - 1));\nend";
    advises(serial, "{ones(1e5, 1)}", &["Serial loop f.m:3", "y(i - 1) (line 4) may read"]);
    let both_sides = "y = x;\nfor k = 1:50\ny = sqrt(y);\nfor i = 2:numel(x)\ny(i) = sin(y(i - 1)) + y(i);\nend\nend";
    advises(both_sides, "{ones(1e5, 1)}", &["Copies in a loop f.m:", "on each trip, y goes to the host"]);
    let launching = "y = x;\nfor k = 1:500\ny = sqrt(y);\nfprintf('%d', k);\nend";
    advises(launching, "{ones(2e4, 1)}", &["Launch-bound loop f.m:3"]);
    advises("y = x(1, :) + 1;", "{ones(100, 1e6, \"int8\")}", &["Uncoalesced access f.m:2", "x that are 100 apart"]);
    advises("w = exp(1:numel(x));\ny = x .* w;", "{ones(1, 1e6, \"single\")}", &["Double in single code f.m:2"]);
    let narrow = "y = x;\nfor i = 1:numel(x)\nfor k = 1:1e4\ny(i) = sin(y(i));\nend\nend";
    advises(narrow, "{ones(100, 1)}", &["has only 100 threads"]);
    advises("y = 2 * x;", "{ones(1000, \"single\")}", &["Nothing to change was found."]);
}

#[test]
fn nsight_builds_have_ranges_named_after_lines_and_give_the_same_results() {
    let folder = Folder::new().with("f.m", DOUBLE_IT);
    folder.run("codegen f.m --test 'f(ones(999));' --nsight -d out").exits(0);
    assert!(folder.read("out/f.cu").contains("rt::nvtx::range(u\"f.m:3 f_kernel1\");"));
    assert!(folder.read("out/CMakeLists.txt").contains("-lineinfo"));
    folder.run("codegen f.m --test 'f(ones(999));' --nsight --build dll --on cpu --verify").exits(0);
}
