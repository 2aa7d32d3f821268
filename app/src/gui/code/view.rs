//! A read-only pane of code that lays out only the lines in sight.

use eframe::egui::text::{CCursor, LayoutJob};
use eframe::egui::{
    Align2, Color32, EventFilter, Key, Painter, Pos2, Rect, Response, Role, ScrollArea, Sense, Ui, WidgetInfo, pos2,
    vec2,
};
use mat2cuda_core::report::units::percent;

use super::Code;
use crate::gui::theme::{self, CODE_ROW};
use crate::gui::widgets::{UiExt, prose, smaller};

const BADGE_WIDTH: f32 = 50.0;
const HEAT_WIDTH: f32 = 40.0;
/// Remarks on lines shorter than this line up.
const REMARK_COLUMN: f32 = 210.0;

pub struct CodeView<'a> {
    /// Names the pane, and keeps its scroll position apart from the others'.
    pub name: &'a str,
    pub code: &'a Code,
    /// Whether the gutter has room for badges, and for shares of the time.
    pub badges: bool,
    pub heat: bool,
    /// The line that the arrow keys move from.
    pub cursor: Option<usize>,
    /// A line to bring into sight, if it is not.
    pub reveal: Option<usize>,
    pub search: &'a str,
    pub mark: &'a dyn Fn(usize) -> Mark,
}

/// How one line stands out.
#[derive(Default)]
pub struct Mark {
    pub stripe: Option<Color32>,
    pub lit: Option<Color32>,
    /// The line's share of the time.
    pub heat: Option<f64>,
    /// A word for the gutter, and a remark to follow the code, both in the stripe's colour.
    pub remark: Option<(String, String)>,
}

pub struct Interaction {
    pub response: Response,
    /// The line under the pointer, and the character if it is over one.
    pub hovered: Option<(usize, Option<usize>)>,
    /// By a click or an arrow key.
    pub chosen: Option<usize>,
}

impl<'a> CodeView<'a> {
    pub fn plain(name: &'a str, code: &'a Code) -> Self {
        CodeView {
            name,
            code,
            badges: false,
            heat: false,
            cursor: None,
            reveal: None,
            search: "",
            mark: &|_| Mark::default(),
        }
    }

    pub fn show(self, ui: &mut Ui) -> Interaction {
        let advance = ui.fonts_mut(|fonts| fonts.glyph_width(&theme::code(), '0'));
        let digits = self.code.line_count().max(10).ilog10() + 1;
        let gutter = advance * digits as f32 + 24.0 + self.heat_width() + if self.badges { BADGE_WIDTH } else { 0.0 };
        let size =
            vec2(gutter + advance * (self.code.widest + 4) as f32, CODE_ROW * (self.code.line_count() + 1) as f32);
        let area = ScrollArea::both().id_salt(self.name).auto_shrink(false);
        area.show_viewport(ui, |ui, sight| self.contents(ui, sight, size.max(sight.size()).to_pos2(), gutter)).inner
    }

    fn heat_width(&self) -> f32 {
        if self.heat { HEAT_WIDTH } else { 0.0 }
    }

    fn contents(&self, ui: &mut Ui, sight: Rect, extent: Pos2, gutter: f32) -> Interaction {
        let (whole, response) = ui.allocate_exact_size(extent.to_vec2(), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Document, true, self.name));
        let window = sight.translate(whole.min.to_vec2());
        let row = |line: usize| {
            Rect::from_min_size(
                pos2(window.left(), whole.top() + 4.0 + CODE_ROW * line as f32),
                vec2(window.width(), CODE_ROW),
            )
        };
        let pointer = response.hover_pos();
        let mut hovered = None;
        let first = ((sight.top() / CODE_ROW) as usize).saturating_sub(1);
        for line in first..self.code.line_count().min((sight.bottom() / CODE_ROW) as usize + 1) {
            let under = self.paint_line(ui, line, row(line), (gutter, whole.left() + gutter), pointer);
            if pointer.is_some_and(|pointer| row(line).contains(pointer)) {
                hovered = Some((line, under));
            }
        }

        if response.clicked() {
            response.request_focus();
        }
        let stepped = self.arrow_keys(ui, &response);
        if let Some(target) = stepped.or(self.reveal).map(row).filter(|target| !window.contains_rect(*target)) {
            let above =
                if stepped.is_some() { 0.0 } else { (window.height() * 0.55 / CODE_ROW).floor() * CODE_ROW + 4.0 };
            let shift = if stepped.is_some() && target.top() > window.top() {
                window.bottom() - target.bottom()
            } else {
                window.top() + above - target.top()
            };
            ui.scroll_with_delta(vec2(0.0, shift));
        }
        let clicked = hovered.filter(|_| response.clicked()).map(|(line, _)| line);
        Interaction { response, hovered, chosen: stepped.or(clicked) }
    }

    fn arrow_keys(&self, ui: &Ui, response: &Response) -> Option<usize> {
        if !response.has_focus() {
            return None;
        }
        let filter = EventFilter { vertical_arrows: true, ..EventFilter::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
        let moves = [(Key::ArrowUp, -1), (Key::ArrowDown, 1), (Key::PageUp, -20), (Key::PageDown, 20)];
        let (_, by) = moves.into_iter().find(|(key, _)| ui.input(|input| input.key_pressed(*key)))?;
        let line = self.cursor.map_or(0, |line| line.saturating_add_signed(by));
        Some(line.min(self.code.line_count().checked_sub(1)?))
    }

    /// The gutter stays put while the code, which starts at `code_left`, scrolls. Gives the character pointed at.
    fn paint_line(
        &self,
        ui: &Ui,
        line: usize,
        row: Rect,
        (gutter, code_left): (f32, f32),
        pointer: Option<Pos2>,
    ) -> Option<usize> {
        let (tokens, mark) = (ui.tokens(), (self.mark)(line));
        let (edge, middle) = (row.left() + gutter, row.center().y);
        if let Some(color) = mark.lit {
            ui.painter().rect_filled(row, 0, theme::wash(color));
        }
        if let Some(share) = mark.heat {
            let cell = row.with_max_x(row.left() + HEAT_WIDTH);
            ui.painter().rect_filled(cell, 0, tokens.error.gamma_multiply(0.75 * share.sqrt() as f32));
            let at = cell.right_center() - vec2(5.0, 0.0);
            ui.painter().text(at, Align2::RIGHT_CENTER, percent(share), theme::bold(10.5), tokens.text);
        }
        let number_color = if mark.lit.is_some() { tokens.text } else { tokens.text_faint };
        ui.painter().text(pos2(edge - 16.0, middle), Align2::RIGHT_CENTER, line + 1, theme::code(), number_color);
        if let Some(color) = mark.stripe {
            ui.painter().rect_filled(Rect::from_x_y_ranges(edge - 10.0..=edge - 7.0, row.y_range()), 0, color);
        }

        let painter = ui.painter().with_clip_rect(ui.clip_rect().with_min_x(edge - 2.0));
        let text = painter.layout_job(self.code.colored_line(line, tokens));
        let origin = pos2(code_left, middle - text.size().y / 2.0);
        let x_of = |byte: usize| {
            origin.x + text.pos_from_cursor(CCursor::new(self.code.line(line)[..byte].chars().count())).left()
        };
        if !self.search.is_empty() {
            for (start, found) in
                self.code.line(line).to_ascii_lowercase().match_indices(&self.search.to_ascii_lowercase())
            {
                let found = Rect::from_x_y_ranges(x_of(start)..=x_of(start + found.len()), row.y_range().shrink(1.0));
                painter.rect_filled(found, 3, tokens.warning.gamma_multiply(0.35));
            }
        }
        if let (Some((badge, remark)), Some(color)) = (&mark.remark, mark.stripe) {
            let pill = Rect::from_center_size(
                pos2(row.left() + self.heat_width() + 29.0, middle),
                vec2(BADGE_WIDTH - 6.0, CODE_ROW - 4.0),
            );
            ui.painter().rect_filled(pill, 4, theme::wash(color));
            ui.painter().text(pill.center(), Align2::CENTER_CENTER, badge, theme::bold(10.0), color);
            paint_remark(
                &painter,
                row.with_min_x(origin.x + text.size().x.max(REMARK_COLUMN) + 18.0),
                smaller(prose(remark, color.gamma_multiply(0.8))),
            );
        }
        let over_text = pointer.filter(|pointer| (origin.x.max(edge)..origin.x + text.size().x).contains(&pointer.x));
        let character = over_text.map(|pointer| text.cursor_from_pos(pointer - origin).index.0);
        painter.galley(origin, text, tokens.text);
        character
    }
}

/// As much of it as there is room for.
fn paint_remark(painter: &Painter, room: Rect, mut remark: LayoutJob) {
    if room.width() > 90.0 {
        (remark.wrap.max_width, remark.wrap.max_rows, remark.wrap.break_anywhere) = (room.width() - 12.0, 1, true);
        let galley = painter.layout_job(remark);
        painter.galley(pos2(room.left(), room.center().y - galley.size().y / 2.0), galley, Color32::PLACEHOLDER);
    }
}
