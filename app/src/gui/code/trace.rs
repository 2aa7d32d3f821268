//! The MATLAB beside the CUDA, each lighting the lines that match in the other.

use std::collections::{BTreeSet, HashMap};

use eframe::egui::{
    CentralPanel, Context, Frame, Key, Label, Margin, Modifiers, Panel, Popup, RichText, ScrollArea, Ui,
};
use mat2cuda_core::report::units::{counted, time};
use mat2cuda_core::{Line, LineTime, Listing, Remark, RemarkKind};

use super::badge::{badge, rank};
use super::view::{CodeView, Interaction, Mark};
use super::{Code, Language};
use crate::gui::theme;
use crate::gui::widgets::{Button, UiExt, dropdown, field, sentence};
use crate::gui::{file_name, icons};

/// A file of `Listing::sources` and a line of it. In this module all lines count from 0.
type SourceLine = (usize, usize);

#[derive(Clone, Copy, PartialEq)]
enum Focus {
    Matlab(SourceLine),
    Cuda(usize),
    Kernel(usize),
}

pub struct Trace {
    listing: Listing,
    name: String,
    cuda: Code,
    sources: Vec<Code>,
    products: HashMap<SourceLine, Vec<usize>>,
    /// Indices into `Listing::remarks`, the one for the gutter first.
    remarks: HashMap<SourceLine, Vec<usize>>,
    /// From a profile.
    heat: HashMap<SourceLine, LineTime>,
    pub heat_has_copies: bool,
    file: usize,
    /// A click pins a focus, which then outranks the pointer until it is clicked again.
    pinned: Option<Focus>,
    pointed: Option<Focus>,
    lit_matlab: BTreeSet<SourceLine>,
    lit_cuda: BTreeSet<usize>,
    reveal_matlab: Option<usize>,
    reveal_cuda: Option<usize>,
    search: String,
    found: Vec<usize>,
}

impl Trace {
    pub fn new(ctx: &Context, name: &str, listing: Listing) -> Self {
        let mut products: HashMap<_, Vec<_>> = HashMap::new();
        for (cuda_line, origins) in listing.origins.iter().enumerate() {
            origins.iter().for_each(|origin| products.entry(from_zero(*origin)).or_default().push(cuda_line));
        }
        let mut remarks: HashMap<_, Vec<_>> = HashMap::new();
        let mut order: Vec<_> = listing.remarks.iter().enumerate().collect();
        order.sort_by_key(|(_, remark)| rank(remark.kind));
        for (index, Remark { place, .. }) in order {
            if let Some(file) = listing.sources.iter().position(|(path, _)| *path == place.file) {
                remarks.entry(from_zero((file, place.line))).or_default().push(index);
            }
        }
        Trace {
            name: format!("{name}.cu"),
            cuda: Code::new(ctx, &listing.cuda, Language::CUDA),
            sources: listing.sources.iter().map(|(_, text)| Code::new(ctx, text, Language::Matlab)).collect(),
            products,
            remarks,
            heat: HashMap::new(),
            heat_has_copies: true,
            file: 0,
            pinned: None,
            pointed: None,
            lit_matlab: BTreeSet::new(),
            lit_cuda: BTreeSet::new(),
            reveal_matlab: None,
            reveal_cuda: listing.kernels.first().map(|kernel| kernel.lines.start),
            search: String::new(),
            found: Vec::new(),
            listing,
        }
    }

    /// Shows each line's share of the time in the gutter.
    pub fn with_heat(self, times: &[LineTime]) -> Self {
        let heat = times.iter().filter_map(|time| Some((self.source_line(&time.line)?, time.clone()))).collect();
        Trace { heat, ..self }
    }

    /// Lights a line, and brings it into sight.
    pub fn pin(&mut self, line: &Line) {
        let Some((file, line)) = self.source_line(line) else { return };
        (self.pinned, self.file, self.reveal_matlab) = (Some(Focus::Matlab((file, line))), file, Some(line));
        self.light();
    }

    fn source_line(&self, line: &Line) -> Option<SourceLine> {
        Some(from_zero((self.listing.source_of(line)?, line.line)))
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let before = self.focus();
        let bar = Frame::NONE.fill(ui.tokens().surface).inner_margin(Margin::symmetric(12, 8));
        Panel::bottom("remarks").exact_size(56.0).frame(bar).show(ui, |ui| self.details(ui));
        let width = ui.available_width();
        // Keyed by the width, so that a resized window is halved afresh.
        let left =
            Panel::left(("matlab", width as u32)).default_size(width * 0.48).size_range(width * 0.25..=width * 0.75);
        let matlab = left.frame(Frame::NONE).show(ui, |ui| self.matlab_pane(ui)).inner;
        let cuda = CentralPanel::no_frame().show(ui, |ui| self.cuda_pane(ui)).inner;

        let file = self.file;
        let in_matlab = matlab.as_ref().and_then(|pane| pane.hovered).map(|(line, _)| Focus::Matlab((file, line)));
        // What the pointer last lit stays lit, so that it can cross to the other side and scroll there.
        self.pointed = in_matlab.or(cuda.hovered.map(|(line, _)| Focus::Cuda(line))).or(self.pointed);
        let chosen = matlab.and_then(|pane| pane.chosen).map(|line| Focus::Matlab((file, line)));
        if let Some(chosen) = chosen.or(cuda.chosen.map(Focus::Cuda)) {
            self.pinned = (self.pinned != Some(chosen)).then_some(chosen);
        }
        if self.focus() != before {
            self.light();
            ui.request_repaint();
        }
    }

    fn focus(&self) -> Option<Focus> {
        self.pinned.or(self.pointed)
    }

    /// Lights both sides, and scrolls the one that the focus did not come from.
    fn light(&mut self) {
        let Some(focus) = self.focus() else { return };
        self.lit_cuda = match focus {
            Focus::Matlab(line) => self.products.get(&line).into_iter().flatten().copied().collect(),
            Focus::Cuda(line) => [line].into(),
            Focus::Kernel(kernel) => self.listing.kernels[kernel].lines.clone().collect(),
        };
        self.lit_matlab = match focus {
            Focus::Matlab(line) => [line].into(),
            _ => self.lit_cuda.iter().flat_map(|line| self.origins(*line)).collect(),
        };
        if !matches!(focus, Focus::Cuda(_)) {
            let in_kernel = self.lit_cuda.iter().find(|line| self.kernel_at(**line).is_some());
            self.reveal_cuda = in_kernel.or(self.lit_cuda.first()).copied();
        }
        let here = self.lit_matlab.iter().find(|(file, _)| *file == self.file);
        if let Some(&(file, line)) = here.or(self.lit_matlab.first()).filter(|_| !matches!(focus, Focus::Matlab(_))) {
            (self.file, self.reveal_matlab) = (file, Some(line));
        }
    }

    fn origins(&self, cuda_line: usize) -> impl Iterator<Item = SourceLine> {
        self.listing.origins.get(cuda_line).into_iter().flatten().copied().map(from_zero)
    }

    fn kernel_at(&self, cuda_line: usize) -> Option<usize> {
        self.listing.kernels.iter().position(|kernel| kernel.lines.contains(&cuda_line))
    }

    /// A line's remarks, or failing those where its code went.
    fn notes_on(&self, line: SourceLine) -> Vec<(RemarkKind, String)> {
        if let Some(indices) = self.remarks.get(&line) {
            let remarks = indices.iter().map(|index| &self.listing.remarks[*index]);
            return remarks.map(|remark| (remark.kind, remark.text.clone())).collect();
        }
        let products = self.products.get(&line).into_iter().flatten();
        let code = products.filter(|line| !self.cuda.line(**line).trim_start().starts_with("//"));
        let note = |kernel: Option<usize>| match kernel {
            Some(kernel) => {
                (RemarkKind::Fused(kernel), format!("part of kernel `{}`", self.listing.kernels[kernel].name))
            }
            None => (RemarkKind::Host, "on the host".to_owned()),
        };
        code.map(|line| self.kernel_at(*line)).max().map(note).into_iter().collect()
    }

    fn matlab_pane(&mut self, ui: &mut Ui) -> Option<Interaction> {
        let names: Vec<_> = self.listing.sources.iter().map(|(path, _)| file_name(path)).collect();
        ui.toolbar(|ui| match names.as_slice() {
            [only] => ui.bold(only),
            _ => dropdown(ui, "MATLAB file", names.get(self.file).map_or("", String::as_str), 160.0, |ui| {
                for (index, name) in names.iter().enumerate() {
                    ui.selectable_value(&mut self.file, index, name.as_str());
                }
            }),
        });
        let (tokens, file, reveal) = (ui.tokens(), self.file, self.reveal_matlab.take());
        let share = |time: &LineTime| if self.heat_has_copies { time.share } else { time.share_without_copies };
        let mark = |line| {
            let notes = self.notes_on((file, line));
            let look = notes.first().map(|(kind, _)| badge(*kind, tokens));
            // With no remark, the note only repeats the gutter.
            let telling = notes.into_iter().next().filter(|_| self.remarks.contains_key(&(file, line)));
            let stripe = look.as_ref().map(|(_, color)| *color);
            Mark {
                stripe,
                lit: self.lit_matlab.contains(&(file, line)).then_some(stripe.unwrap_or(tokens.text_weak)),
                heat: self.heat.get(&(file, line)).map(share).filter(|share| *share >= LineTime::LEAST_SHARE),
                remark: look.map(|(word, _)| (word, telling.map(|(_, text)| text).unwrap_or_default())),
            }
        };
        let cursor = self.lit_matlab.iter().find(|(lit, _)| *lit == file).map(|(_, line)| *line);
        let name = format!("MATLAB: {}", names.get(file)?);
        let plain = CodeView::plain(&name, &self.sources[file]);
        let pane = CodeView {
            badges: true,
            heat: !self.heat.is_empty(),
            cursor,
            reveal,
            search: &self.search,
            mark: &mark,
            ..plain
        }
        .show(ui);
        if let Some((line, Some(character))) = pane.hovered
            && let Some(described) = self.variable_at((file, line), character)
        {
            pane.response.clone().on_hover_ui_at_pointer(|ui| drop(ui.monospace(described)));
        }
        Some(pane)
    }

    /// The name under the pointer, with the type that its nearest assignment gave it.
    fn variable_at(&self, (file, line): SourceLine, character: usize) -> Option<String> {
        let word = word_at(self.sources[file].line(line), character);
        let assignments = self.listing.variables.iter().filter(|(place, _)| {
            place.file == self.listing.sources[file].0 && word_at(&place.code, place.column.saturating_sub(1)) == word
        });
        let (_, kind) = assignments.min_by_key(|(place, _)| (place.line > line + 1, place.line.abs_diff(line + 1)))?;
        (!word.is_empty()).then(|| format!("{word}: {kind}"))
    }

    fn cuda_pane(&mut self, ui: &mut Ui) -> Interaction {
        ui.toolbar(|ui| {
            ui.at_right(|ui| {
                ui.copy_button("the CUDA", || self.listing.cuda.clone());
                self.search_box(ui);
                self.kernel_list(ui);
                ui.row(|ui| ui.add(Label::new(RichText::new(&self.name).font(theme::bold(13.5))).truncate()));
            });
        });
        let (tokens, reveal) = (ui.tokens(), self.reveal_cuda.take());
        let mark = |line| {
            let stripe = self.kernel_at(line).map(|kernel| tokens.kernel(kernel));
            Mark {
                stripe,
                lit: self.lit_cuda.contains(&line).then_some(stripe.unwrap_or(tokens.text_weak)),
                ..Mark::default()
            }
        };
        let cursor = self.lit_cuda.first().copied();
        CodeView { cursor, reveal, search: &self.search, mark: &mark, ..CodeView::plain("CUDA", &self.cuda) }.show(ui)
    }

    fn search_box(&mut self, ui: &mut Ui) {
        let response = field(ui, "Search the code", &mut self.search, "Search", 130.0);
        if response.changed() {
            self.found = self.cuda.find(&self.search);
        }
        let entered = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if entered || ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::F)) {
            response.request_focus();
        }
        if entered || response.changed() {
            let after = self.lit_cuda.first().filter(|_| entered);
            if let Some(&line) = self.found.iter().find(|line| Some(*line) > after).or(self.found.first()) {
                (self.pinned, self.reveal_cuda) = (Some(Focus::Cuda(line)), Some(line));
            }
        }
        if !self.search.is_empty() {
            ui.caption(&counted(self.found.len(), "line"));
        }
    }

    fn kernel_list(&mut self, ui: &mut Ui) {
        let label = counted(self.listing.kernels.len(), "kernel");
        let button =
            ui.add_enabled(!self.listing.kernels.is_empty(), Button::new(&label).icon_last(icons::DOWN).quiet());
        Popup::menu(&button).show(|ui| {
            ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
                for (index, kernel) in self.listing.kernels.iter().enumerate() {
                    let (word, color) = badge(RemarkKind::Kernel(index), ui.tokens());
                    if ui.button((RichText::new(word).color(color), RichText::new(&kernel.name).monospace())).clicked()
                    {
                        self.pinned = Some(Focus::Kernel(index));
                    }
                }
            });
        });
    }

    /// The whole remarks of the lit lines.
    fn details(&self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 4.0;
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            let numbered = |line: &SourceLine| std::iter::repeat(line.1 + 1).zip(self.notes_on(*line));
            let mut remarks = self.lit_matlab.iter().flat_map(numbered).peekable();
            if remarks.peek().is_none() {
                ui.help(match self.pinned {
                    Some(_) => "Nothing to say of this line. Click it again to follow the pointer.",
                    None => "Point at a line on either side to light its match on the other; click to keep it lit.",
                });
            }
            for spent in
                self.lit_matlab.iter().filter_map(|line| self.heat.get(line)).filter(|_| self.lit_matlab.len() == 1)
            {
                let [gpu, copies, host] = [spent.gpu_ms, spent.copy_ms, spent.host_ms].map(time);
                ui.help(&format!(
                    "Line {} takes about {gpu} on the GPU, {copies} in copies and {host} on the host.",
                    spent.line.line
                ));
            }
            for (line, (kind, text)) in remarks {
                let (word, color) = badge(kind, ui.tokens());
                ui.horizontal_top(|ui| {
                    ui.label(RichText::new(word).font(theme::bold(13.5)).color(color));
                    ui.help(&format!("Line {line}"));
                    ui.prose(&sentence(&text), ui.tokens().text);
                });
            }
        });
    }
}

fn from_zero((file, line): (usize, usize)) -> SourceLine {
    (file, line.saturating_sub(1))
}

/// The name that the gap before this character touches.
fn word_at(line: &str, character: usize) -> &str {
    let at = line.char_indices().nth(character).map_or(line.len(), |(byte, _)| byte);
    let in_name = |c: char| c.is_alphanumeric() || c == '_';
    &line[line[..at].trim_end_matches(in_name).len()..line.len() - line[at..].trim_start_matches(in_name).len()]
}
