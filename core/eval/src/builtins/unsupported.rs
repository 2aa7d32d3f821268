//! MATLAB features that are refused by name, with what to write instead.

use crate::Error;

/// The functions, between blanks; what they have in common; the remedy.
const REFUSALS: &[(&str, &str, &str)] = &[
    (
        "sparse speye spdiags spalloc sprand sprandn spones",
        "sparse matrices",
        "use a full matrix, or vectors of indices and values",
    ),
    (
        "table timetable readtable writetable array2table struct2table cell2table",
        "tables",
        "use a struct of columns; `readmatrix` reads the numbers of a file",
    ),
    ("half", "half-precision numbers", "use `single`"),
    ("categorical", "categorical arrays", "use integer codes"),
    ("dictionary", "dictionaries", "use `containers.Map`"),
    ("duration seconds minutes hours days", "durations", "keep times as numbers, from `toc` or `now`"),
    ("VideoReader VideoWriter", "video files", "store the frames as images or in a MAT-file"),
    ("sym syms", "symbolic expressions", "write the formula as a function"),
    ("import", "imports", "write the whole name, such as `package.name`"),
    ("input keyboard uigetfile uiputfile uigetdir inputdlg ginput", "prompts", "assign the answer in the script"),
    ("system unix dos", "shell commands", "run the command before the script"),
];

pub fn refusal(name: &str) -> Option<Error> {
    let (_, feature, remedy) = REFUSALS.iter().find(|(names, ..)| names.split(' ').any(|refused| refused == name))?;
    Some(Error::new("MATLAB:UndefinedFunction", format!("`{name}`: {feature} are not supported")).with_hint(*remedy))
}
