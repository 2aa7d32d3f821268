//! Every colour, font and size of the wizard, named by role. Clippy keeps literal colours out of the other files.

use std::sync::Arc;

use eframe::egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, Shadow, Stroke, Style,
    TextStyle, Theme, vec2,
};
use mat2cuda_core::report::{BOLD_FONT, FONT};

use crate::figures::{Ink, Rgb};

pub const RADIUS: u8 = 6;
pub const CARD_RADIUS: u8 = 9;
pub const CONTROL_HEIGHT: f32 = 30.0;
pub const PAGE_MARGIN: i8 = 20;
pub const CODE_ROW: f32 = 19.0;

pub struct Tokens {
    /// Behind the pages.
    pub canvas: Color32,
    /// Bars, cards and dialogs.
    pub surface: Color32,
    /// Code, fields and figures.
    pub well: Color32,
    pub control: Color32,
    pub control_hovered: Color32,
    pub border: Color32,
    pub border_strong: Color32,
    pub text: Color32,
    pub text_weak: Color32,
    pub text_faint: Color32,
    pub accent: Color32,
    pub accent_hovered: Color32,
    pub on_accent: Color32,
    pub link: Color32,
    pub good: Color32,
    pub warning: Color32,
    pub error: Color32,
    pub keyword: Color32,
    pub type_name: Color32,
    pub function: Color32,
    pub number: Color32,
    pub string: Color32,
    pub comment: Color32,
    pub library: Color32,
    kernels: [Color32; 6],
}

const DARK: Tokens = Tokens {
    canvas: hex(0x131519),
    surface: hex(0x1b1e24),
    well: hex(0x0d0f12),
    control: hex(0x272b33),
    control_hovered: hex(0x333843),
    border: hex(0x2a2e37),
    border_strong: hex(0x434956),
    text: hex(0xe6e8ec),
    text_weak: hex(0xa0a7b4),
    text_faint: hex(0x727a89),
    accent: hex(0x3568f2),
    accent_hovered: hex(0x4b7af7),
    on_accent: hex(0xffffff),
    link: hex(0x7da4ff),
    good: hex(0x4fcb8d),
    warning: hex(0xf0b849),
    error: hex(0xff7a7a),
    keyword: hex(0xc79bf5),
    type_name: hex(0x62cfd6),
    function: hex(0x82b1ff),
    number: hex(0xf2a872),
    string: hex(0xa5d68a),
    comment: hex(0x7c8596),
    library: hex(0xe98fd0),
    kernels: [hex(0x58d68d), hex(0x5cb3ff), hex(0xb79aff), hex(0x4fd6d0), hex(0xc4dd5c), hex(0xff9d6b)],
};

const LIGHT: Tokens = Tokens {
    canvas: hex(0xf4f5f7),
    surface: hex(0xffffff),
    well: hex(0xfdfdfe),
    control: hex(0xebedf1),
    control_hovered: hex(0xdfe2e8),
    border: hex(0xdfe2e8),
    border_strong: hex(0xbcc2cd),
    text: hex(0x191c22),
    text_weak: hex(0x555d6c),
    text_faint: hex(0x7d8594),
    accent: hex(0x2f62f0),
    accent_hovered: hex(0x2454d8),
    on_accent: hex(0xffffff),
    link: hex(0x2454d8),
    good: hex(0x12804a),
    warning: hex(0xa06400),
    error: hex(0xcc2f35),
    keyword: hex(0x8236c9),
    type_name: hex(0x0b7a85),
    function: hex(0x2257c8),
    number: hex(0xb4500c),
    string: hex(0x37791c),
    comment: hex(0x717a8a),
    library: hex(0xb52e8c),
    kernels: [hex(0x128a4c), hex(0x1673cc), hex(0x7548dc), hex(0x0a858a), hex(0x6c8000), hex(0xc85418)],
};

impl Tokens {
    pub fn of(theme: Theme) -> &'static Tokens {
        match theme {
            Theme::Dark => &DARK,
            Theme::Light => &LIGHT,
        }
    }

    pub fn kernel(&self, index: usize) -> Color32 {
        self.kernels[index % self.kernels.len()]
    }

    pub fn ink(&self) -> Ink {
        let rgb = |color: Color32| [color.r(), color.g(), color.b()];
        Ink { paper: rgb(self.well), text: rgb(self.text), frame: rgb(self.border_strong), grid: rgb(self.border) }
    }

    pub fn hairline(&self) -> Stroke {
        Stroke::new(1.0, self.border)
    }
}

/// A colour faint enough to lie behind text of that colour.
pub fn wash(color: Color32) -> Color32 {
    color.gamma_multiply(0.14)
}

#[expect(clippy::disallowed_methods, reason = "the one place where colours are made")]
pub const fn from_rgb([red, green, blue]: Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

const fn hex(color: u32) -> Color32 {
    let [_, red, green, blue] = color.to_be_bytes();
    from_rgb([red, green, blue])
}

pub fn body() -> FontId {
    FontId::proportional(13.5)
}

pub fn small() -> FontId {
    FontId::proportional(12.0)
}

pub fn code() -> FontId {
    FontId::monospace(12.5)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

pub fn icon(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("icons".into()))
}

pub fn install(ctx: &Context) {
    ctx.set_fonts(fonts());
    for theme in [Theme::Dark, Theme::Light] {
        ctx.style_mut_of(theme, |style| {
            set_metrics(style);
            set_colors(style, Tokens::of(theme));
        });
    }
}

/// Ours lead each family; egui's own and the machine's follow, for the characters that ours lack.
fn fonts() -> FontDefinitions {
    let faces: [(&str, FontFamily, &[u8]); 4] = [
        ("text", FontFamily::Proportional, FONT),
        ("code", FontFamily::Monospace, include_bytes!("../../../assets/fonts/JetBrainsMono-Regular.ttf")),
        ("bold", bold(1.0).family, BOLD_FONT),
        ("icons", icon(1.0).family, include_bytes!("../../../assets/fonts/Lucide.ttf")),
    ];
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    for (name, family, bytes) in faces {
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(bytes)));
        fonts.families.entry(family).or_insert_with(|| fallbacks.clone()).insert(0, name.into());
    }
    fonts
}

fn set_metrics(style: &mut Style) {
    style.text_styles.extend([
        (TextStyle::Heading, bold(19.0)),
        (TextStyle::Body, body()),
        (TextStyle::Button, body()),
        (TextStyle::Small, small()),
        (TextStyle::Monospace, code()),
    ]);
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.3;
    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(8.0, 8.0);
    spacing.button_padding = vec2(9.0, 5.0);
    spacing.interact_size = vec2(30.0, 18.0);
    spacing.extra_text_line_spacing = 2.0;
    spacing.icon_width = 16.0;
    spacing.menu_margin = Margin::same(8);
    spacing.tooltip_width = 420.0;
    spacing.combo_height = 460.0;
    spacing.scroll.active_handle_opacity = 0.3;
}

fn set_colors(style: &mut Style, tokens: &Tokens) {
    let visuals = &mut style.visuals;
    visuals.panel_fill = tokens.canvas;
    visuals.window_fill = tokens.surface;
    visuals.window_stroke = Stroke::new(1.0, tokens.border_strong);
    visuals.extreme_bg_color = tokens.well;
    visuals.weak_text_color = Some(tokens.text_faint);
    visuals.hyperlink_color = tokens.link;
    visuals.selection.bg_fill = tokens.accent.gamma_multiply(0.35);
    visuals.selection.stroke = Stroke::new(1.0, tokens.link);
    visuals.text_cursor.stroke.color = tokens.link;
    // A blinking cursor would keep an idle window drawing.
    visuals.text_cursor.blink = false;
    visuals.menu_corner_radius = CornerRadius::same(RADIUS);
    visuals.popup_shadow = Shadow { offset: [0, 4], blur: 16, spread: 0, color: Color32::from_black_alpha(50) };
    let widgets = &mut visuals.widgets;
    for (look, fill, outline) in [
        (&mut widgets.noninteractive, tokens.surface, tokens.border),
        (&mut widgets.inactive, tokens.control, tokens.border),
        (&mut widgets.hovered, tokens.control_hovered, tokens.border_strong),
        (&mut widgets.active, tokens.control_hovered, tokens.link),
        (&mut widgets.open, tokens.control_hovered, tokens.border_strong),
    ] {
        (look.bg_fill, look.weak_bg_fill) = (fill, fill);
        look.bg_stroke = Stroke::new(1.0, outline);
        look.fg_stroke = Stroke::new(1.4, tokens.text);
        look.corner_radius = CornerRadius::same(RADIUS - 1);
        look.expansion = 0.0;
    }
}
