//! The options that the settings give to the compilers.

use std::path::{Path, PathBuf};

use mat2cuda_compile::interface::architecture_option;

use crate::machine::OLDEST_ARCHITECTURE;
use crate::{Error, Gpu, Result, Settings};

/// With no card to ask: Turing, Ampere and Ada, Hopper, and PTX for whatever is newer.
const PORTABLE: [&str; 3] = ["75-real", "80-real", "90"];
/// The options whose value is the word after them, and an option itself.
const PASS_ON: [&str; 6] = ["-Xptxas", "--ptxas-options", "-Xcompiler", "--compiler-options", "-Xcicc", "--optimize"];

#[derive(Clone, Debug, Default)]
pub struct Flags {
    /// As CMake writes them: `90` is machine code and PTX, `75-real` machine code alone.
    pub architectures: Vec<String>,
    /// Our rule on fused multiply-add, then the user's flags.
    pub cuda: Vec<String>,
}

impl Flags {
    /// `card` is asked only when the settings name no architecture.
    pub fn new(settings: &Settings, card: impl FnOnce() -> Option<Gpu>) -> Result<Flags> {
        let text = &settings.compiler_flags;
        let words = shlex::split(text);
        let words = words.ok_or_else(|| Error::input(format!("a quote is not closed in the flags `{text}`")))?;
        words.iter().try_for_each(|word| harmless(word))?;
        let mut cuda = joined(words);
        if !settings.fast && option(&cuda, &["fmad"]).is_none() {
            cuda.insert(0, "--fmad=false".to_owned());
        }
        cuda.extend(settings.cuda_device.map(|card| format!("-DM2C_CUDA_DEVICE={card}")));
        cuda.extend(settings.safe_build.then(|| "-DM2C_SAFE_BUILD".to_owned()));
        cuda.extend(settings.nsight.then(|| "-lineinfo".to_owned()));
        let named = settings.compute_capability.trim();
        let architectures = if option(&cuda, &["arch", "gpu-architecture", "gencode", "generate-code"]).is_some() {
            Vec::new()
        } else if !named.is_empty() && !named.eq_ignore_ascii_case("auto") {
            named.split([',', ' ']).filter(|word| !word.is_empty()).map(architecture).collect::<Result<_>>()?
        } else if let Some(Gpu { compute_capability: (major, minor), .. }) = card() {
            let own = format!("{major}{minor}");
            if own.parse().is_ok_and(|own: u32| own < OLDEST_ARCHITECTURE) {
                let text = format!("this GPU has compute capability {major}.{minor}, and generated code needs 7.0");
                return Err(Error::missing(
                    text,
                    "use a newer GPU, `--on cpu`, or `--arch` to build for another machine",
                ));
            }
            vec![own]
        } else {
            PORTABLE.map(String::from).to_vec()
        };
        Ok(Flags { architectures, cuda })
    }

    /// Removes the `-I` options, and gives their folders.
    pub fn take_include_folders(&mut self) -> Vec<PathBuf> {
        let mut passed_on = false;
        let is_ours = |flag: &mut String| {
            !std::mem::replace(&mut passed_on, PASS_ON.contains(&flag.as_str())) && flag.starts_with("-I")
        };
        self.cuda.extract_if(.., is_ours).map(|flag| flag[2..].into()).collect()
    }

    /// The compilers run in a folder of their own, so the header of an `-include` needs its whole path.
    pub fn locate_headers(&mut self, folder: &Path) -> Result<()> {
        for at in 1..self.cuda.len() {
            let header = folder.join(&self.cuda[at]);
            if self.cuda[at - 1] == "-include" && header.is_file() {
                self.cuda[at] = header.to_string_lossy().into_owned();
                harmless(&self.cuda[at])?;
            }
        }
        Ok(())
    }

    /// Whether nvcc may fuse a multiplication and an addition.
    pub fn fuses(&self) -> bool {
        option(&self.cuda, &["fmad"]) != Some("false")
    }

    /// Whether device code is compiled in parts and linked.
    pub fn relocatable(&self) -> bool {
        option(&self.cuda, &["rdc", "relocatable-device-code"]) == Some("true")
    }

    /// The same flags with fused multiply-add off, and no level of optimisation.
    pub fn exact(&self) -> Flags {
        let mut cuda = vec!["--fmad=false".to_owned()];
        let mut words = self.cuda.iter();
        while let Some(word) = words.next() {
            match word.trim_start_matches('-') {
                "fmad" => drop(words.next()),
                "O0" | "O1" | "O2" | "O3" if cuda.last().is_some_and(|last| !last.starts_with("-X")) => {}
                name if name.starts_with("fmad=") => {}
                _ => cuda.push(word.clone()),
            }
        }
        Flags { cuda, ..self.clone() }
    }

    /// Removes, and gives, the flags that turn optimisation off or wait for each launch.
    pub fn drop_debugging(&mut self) -> Vec<String> {
        let (mut words, mut dropped) = (std::mem::take(&mut self.cuda).into_iter(), Vec::new());
        while let Some(word) = words.next() {
            let value = (PASS_ON.contains(&word.as_str()) || word == "-O").then(|| words.next()).flatten();
            let option: Vec<_> = [word].into_iter().chain(value).collect();
            let text = option.join("=").replace("--optimize=", "-O").replace("-O=", "-O").replace("--opt-level=", "-O");
            let slows = |part: &str| ["-G", "--device-debug", "-O0", "-Og", "-DM2C_SAFE_BUILD"].contains(&part);
            if text.split(['=', ',', ' ']).any(slows) { &mut dropped } else { &mut self.cuda }.extend(option);
        }
        dropped
    }

    pub fn architecture_options(&self) -> Vec<String> {
        let option = |architecture: &String| match &self.architectures[..] {
            [only] if !only.contains('-') => format!("-arch=sm_{only}"),
            _ => architecture_option(architecture),
        };
        let in_parallel = (self.architectures.len() > 1).then(|| "--threads=0".to_owned());
        self.architectures.iter().map(option).chain(in_parallel).collect()
    }

    /// The flags that mean the same to a host compiler.
    pub fn for_host(&self) -> impl Iterator<Item = &String> {
        let is_common =
            |flag: &str| flag.len() > 2 && ["-D", "-U", "-O", "-include"].iter().any(|kind| flag.starts_with(kind));
        let before = std::iter::once("").chain(self.cuda.iter().map(String::as_str));
        self.cuda
            .iter()
            .zip(before)
            .filter(move |(flag, before)| is_common(flag) || *before == "-include")
            .map(|both| both.0)
    }
}

/// nvcc hands its options to a shell, so some would run as commands.
fn harmless(flag: &str) -> Result<()> {
    if flag.contains(['`', '$', ';', '|', '&', '<', '>', '\n']) {
        return Err(Error::input(format!("the compiler flag `{flag}` holds a character that a shell would act on"))
            .hint("put such text in a header, and name that with `-include`"));
    }
    Ok(())
}

/// With `-D X` and its kin as one word each.
fn joined(words: Vec<String>) -> Vec<String> {
    let mut flags = Vec::<String>::new();
    for word in words {
        match flags.last_mut().filter(|last| ["-D", "-U", "-I"].contains(&last.as_str())) {
            Some(last) => *last += &word,
            None => flags.push(word),
        }
    }
    flags
}

/// The last value given to an nvcc option, written `-name=value` or `--name value`.
fn option<'a>(words: &'a [String], names: &[&str]) -> Option<&'a str> {
    words.iter().enumerate().rev().find_map(|(at, word)| {
        let word = word.strip_prefix('-')?.trim_start_matches('-');
        let (name, value) = word.split_once('=').unwrap_or((word, words.get(at + 1).map_or("", String::as_str)));
        names.contains(&name).then_some(value)
    })
}

/// `9.0`, `90` and `sm_90` all give `90`.
fn architecture(word: &str) -> Result<String> {
    let name = word.trim_start_matches("sm_").trim_start_matches("compute_").replace('.', "");
    let digits = name.strip_suffix(['a', 'f']).unwrap_or(&name);
    if !matches!(digits.parse::<u32>(), Ok(10..1000)) {
        return Err(Error::input(format!("`{word}` is not a compute capability")).hint("write it as 9.0 or sm_90"));
    }
    Ok(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn flags(text: &str, fast: bool) -> Result<Flags> {
        Flags::new(&Settings { compiler_flags: text.into(), fast, ..Settings::default() }, || None)
    }

    #[test]
    fn only_fast_or_an_explicit_flag_allows_fusing() {
        assert_eq!(flags("-lineinfo", false).unwrap().cuda, ["--fmad=false", "-lineinfo"]);
        assert_eq!(flags("--fmad=true", false).unwrap().cuda, ["--fmad=true"]);
        assert!(flags("", true).unwrap().fuses());
        assert!(!flags("-fmad false", true).unwrap().fuses());
        assert_eq!(flags("-fmad true -G", false).unwrap().exact().cuda, ["--fmad=false", "-G"]);
    }

    #[test]
    fn the_architecture_is_the_users_or_portable() {
        assert_eq!(flags("", false).unwrap().architectures, PORTABLE);
        assert!(flags("-arch sm_86", false).unwrap().architectures.is_empty());
        let named =
            |name: &str| Flags::new(&Settings { compute_capability: name.into(), ..Settings::default() }, || None);
        assert_eq!(named("8.6").unwrap().architecture_options(), ["-arch=sm_86"]);
        assert!(named("hopper").is_err());
    }

    #[test]
    fn debugging_flags_can_be_dropped() {
        let mut flags = flags("-G -Xptxas -O0 -Xptxas -v -O 0 -Xcompiler=-g,-O0 -O3 -DX=1", false).unwrap();
        assert_eq!(flags.drop_debugging().join(" "), "-G -Xptxas -O0 -O 0 -Xcompiler=-g,-O0");
        assert_eq!(flags.cuda.join(" "), "--fmad=false -Xptxas -v -O3 -DX=1");
    }

    #[test]
    fn a_host_compiler_gets_the_definitions_and_headers() {
        let mut flags = flags("-D N=3 -I inc -lineinfo -include a.h -Xcompiler -Iown -UX", true).unwrap();
        assert_eq!(flags.take_include_folders(), [Path::new("inc")]);
        assert_eq!(Vec::from_iter(flags.for_host()), ["-DN=3", "-include", "a.h", "-UX"]);
    }

    #[test]
    fn flags_that_a_shell_would_misread_are_refused() {
        assert!(flags("-DX='a", false).is_err());
        assert!(flags("'-DX=$(date)'", false).is_err());
    }
}
