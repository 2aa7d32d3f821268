//! C++ names and types.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use mat2cuda_array::Class;

use crate::interface::text;
use crate::ir::{LocInfo, Ty};

/// The names in use, in nested scopes. No name hides another.
#[derive(Clone, Default)]
pub struct Names {
    reserved: Rc<HashSet<String>>,
    used: HashSet<String>,
    /// For each stem, how many of its numbered names are known to be taken.
    taken: HashMap<String, usize>,
    /// The names of each open scope, with their stem and its count before them.
    scopes: Vec<Vec<(String, String, usize)>>,
}

/// What generated code itself declares.
const OWN: [&str; 10] = ["window", "sites", "fault", "failed", "grid", "team", "results", "Partial", "combine", "safe"];

impl Names {
    pub fn reserve(&mut self, name: &str) {
        Rc::make_mut(&mut self.reserved).insert(name.to_owned());
    }

    /// `wanted`, or something like it that is free.
    pub fn fresh(&mut self, wanted: &str) -> String {
        let stem = identifier(wanted);
        let joint = if stem.ends_with(|c: char| c.is_ascii_digit()) { "_" } else { "" };
        let taken = self.taken.entry(stem.clone()).or_default();
        let before = *taken;
        let name = loop {
            *taken += 1;
            let name = if *taken == 1 { stem.clone() } else { format!("{stem}{joint}{taken}") };
            if !OWN.contains(&name.as_str()) && !self.reserved.contains(&name) && self.used.insert(name.clone()) {
                break name;
            }
        };
        if let Some(scope) = self.scopes.last_mut() {
            scope.push((name.clone(), stem, before));
        }
        name
    }

    /// A name that stays taken to the end of the function, as a label must.
    pub fn lasting(&mut self, wanted: &str) -> String {
        let scopes = std::mem::take(&mut self.scopes);
        let name = self.fresh(wanted);
        self.scopes = scopes;
        name
    }

    pub fn open(&mut self) {
        self.scopes.push(Vec::new());
    }

    pub fn close(&mut self) {
        for (name, stem, before) in self.scopes.pop().into_iter().flatten().rev() {
            self.used.remove(&name);
            self.taken.insert(stem, before);
        }
    }
}

/// Any text as an identifier that is no keyword, and looks like none of the headers' macros and types.
pub fn identifier(text: &str) -> String {
    let plain: String = text.replace('.', "_").chars().filter(|c| c.is_ascii_alphanumeric() || *c == '_').collect();
    let plain = if plain.starts_with(|c: char| c.is_ascii_alphabetic()) { plain } else { format!("v{plain}") };
    let capitals = plain.chars().take_while(|c| !c.is_ascii_lowercase()).filter(char::is_ascii_uppercase).count();
    let library =
        ["cuda", "cublas", "cuComplex", "cuDouble", "warpSize", "math_"].iter().any(|prefix| plain.starts_with(prefix));
    let macro_like = capitals >= 3
        || plain.starts_with("M_")
        || plain.starts_with("L_")
        || plain.starts_with("P_")
        || plain.ends_with("_OK");
    if macro_like || library || plain.ends_with("_t") { plain + "_" } else { text::variable(&plain) }
}

pub fn type_name(ty: Ty) -> String {
    let real = match ty.class() {
        _ if ty == Ty::Index => "int".to_owned(),
        Class::Double => "double".to_owned(),
        Class::Single => "float".to_owned(),
        Class::Logical => "bool".to_owned(),
        Class::Char => "char16_t".to_owned(),
        class => format!("{class}_t"),
    };
    if ty.is_complex() { format!("rt::Complex<{real}>") } else { real }
}

/// The type of a variable on the host.
pub fn loc_type(info: &LocInfo) -> String {
    if info.array { format!("rt::Array<{}>", type_name(info.ty)) } else { type_name(info.ty) }
}
