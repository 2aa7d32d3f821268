//! Our own typeface, and this machine's fonts for the characters that it lacks.

use std::cell::{LazyCell, RefCell};
use std::collections::HashMap;

use fontdb::{Database, ID, Style};
use krilla::Data;
use krilla::text::{Font, GlyphId, KrillaGlyph};
use ttf_parser::Face;

use crate::report::{BOLD_FONT, FONT};

pub struct Fonts {
    /// Plain and bold.
    own: [Option<Font>; 2],
    installed: LazyCell<Database>,
    loaded: RefCell<HashMap<ID, Option<Font>>>,
    found: RefCell<HashMap<(char, bool), Option<Letter>>>,
}

#[derive(Clone)]
struct Letter {
    font: Font,
    glyph: u32,
    /// In ems, as are all widths here.
    width: f32,
}

/// Characters of one font.
pub struct Run {
    pub font: Font,
    pub text: String,
    pub glyphs: Vec<KrillaGlyph>,
    pub width: f32,
}

impl Fonts {
    pub fn new() -> Fonts {
        let installed = || {
            let mut database = Database::new();
            database.load_system_fonts();
            database
        };
        let own = [FONT, BOLD_FONT].map(|bytes| Font::new(bytes.into(), 0));
        Fonts { own, installed: LazyCell::new(installed), loaded: RefCell::default(), found: RefCell::default() }
    }

    pub fn width(&self, text: &str, bold: bool) -> f32 {
        self.letters(text, bold).map(|(_, letter)| letter.width).sum()
    }

    pub fn runs(&self, text: &str, bold: bool) -> Vec<Run> {
        let letters: Vec<_> = self.letters(text, bold).collect();
        let run = |letters: &[(char, Letter)]| {
            let mut run = Run { font: letters[0].1.font.clone(), text: String::new(), glyphs: Vec::new(), width: 0.0 };
            for (character, Letter { glyph, width, .. }) in letters {
                let bytes = run.text.len()..run.text.len() + character.len_utf8();
                run.glyphs.push(KrillaGlyph::new(GlyphId::new(*glyph), *width, 0.0, 0.0, 0.0, bytes, None));
                run.text.push(*character);
                run.width += width;
            }
            run
        };
        letters.chunk_by(|a, b| a.1.font == b.1.font).map(run).collect()
    }

    fn letters(&self, text: &str, bold: bool) -> impl Iterator<Item = (char, Letter)> {
        text.chars().map(|c| if c.is_control() { ' ' } else { c }).filter_map(move |character| {
            let mut found = self.found.borrow_mut();
            Some((character, found.entry((character, bold)).or_insert_with(|| self.find(character, bold)).clone()?))
        })
    }

    /// A character that no font has is an empty box, which can still be searched for and copied.
    fn find(&self, character: char, bold: bool) -> Option<Letter> {
        let font = self.own[usize::from(bold)].clone()?;
        let own = |character| {
            let (glyph, width) = look_up(if bold { BOLD_FONT } else { FONT }, 0, character)?;
            Some(Letter { font: font.clone(), glyph, width })
        };
        own(character).or_else(|| self.find_installed(character)).or_else(|| own('□'))
    }

    fn find_installed(&self, character: char) -> Option<Letter> {
        let mut faces: Vec<_> = self.installed.faces().collect();
        faces.sort_by_key(|face| (face.style != Style::Normal, face.weight.0.abs_diff(400), &face.post_script_name));
        let letter = |id: ID, bytes: &[u8], index: u32| {
            let (glyph, width) = look_up(bytes, index, character)?;
            let load = || Font::new(Data::from(bytes.to_vec()), index);
            Some(Letter { font: self.loaded.borrow_mut().entry(id).or_insert_with(load).clone()?, glyph, width })
        };
        faces
            .iter()
            .find_map(|face| self.installed.with_face_data(face.id, |bytes, index| letter(face.id, bytes, index))?)
    }
}

/// A character's glyph and width, if the font has an outline for it.
fn look_up(font: &[u8], index: u32, character: char) -> Option<(u32, f32)> {
    let face =
        Face::parse(font, index).ok().filter(|face| face.tables().glyf.is_some() || face.tables().cff.is_some())?;
    let glyph = face.glyph_index(character)?;
    Some((glyph.0.into(), f32::from(face.glyph_hor_advance(glyph)?) / f32::from(face.units_per_em())))
}
