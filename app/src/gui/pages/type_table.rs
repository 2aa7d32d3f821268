//! The table in which input types are edited, with a row for each input, field and cell.

use eframe::egui::{Align, Checkbox, DragValue, Label, Layout, Popup, PopupCloseBehavior, RichText, Ui, Vec2, vec2};
use mat2cuda_core::syntax::lexer::is_identifier;
use mat2cuda_core::{ArrayType, Class, Dim, InputType, Signature, parse_size, size_text};

use crate::gui::icons;
use crate::gui::theme::CONTROL_HEIGHT;
use crate::gui::widgets::{Button, UiExt, dropdown, field, parsed_field, sentence};

const NAME_WIDTH: f32 = 118.0;
const CLASS_WIDTH: f32 = 92.0;
const SIZE_WIDTH: f32 = 116.0;
const FLAG_WIDTH: f32 = 51.0;
const INDENT: f32 = 12.0;
/// A cell or struct array gets a row for each element, so it cannot be large.
const MOST_ELEMENTS: usize = 256;

/// One row's place in the tree of types.
struct Row<'a> {
    /// Such as `options.sizes{2}`.
    path: &'a str,
    depth: u8,
    /// Whether "Any size" overrides the sizes.
    any_size: bool,
}

pub fn show(ui: &mut Ui, Signature { inputs, on_gpu, .. }: &mut Signature, any_size: bool) {
    if inputs.is_empty() {
        return ui.help("This function takes no inputs.");
    }
    ui.horizontal(|ui| {
        let sizes = SIZE_WIDTH + 35.0;
        for (title, width) in [("Name", NAME_WIDTH), ("Class", CLASS_WIDTH), ("Size", sizes)] {
            cell(ui, vec2(width, 18.0), |ui| ui.caption(title));
        }
        ["Complex", "On GPU"].into_iter().for_each(|title| cell(ui, vec2(FLAG_WIDTH, 18.0), |ui| ui.caption(title)));
    });
    for (name, input) in inputs {
        let (row, mut marked) = (Row { path: name, depth: 0, any_size }, on_gpu.contains(name) && input.fits_gpu());
        ui.row(|ui| {
            row.controls(ui, input, |ui| name_label(ui, name));
            if matches!(input, InputType::Array(_))
                && flag(ui, &format!("{name} is on the GPU"), &mut marked, input.fits_gpu())
            {
                _ = if marked { on_gpu.insert(name.clone()) } else { on_gpu.remove(name) };
            }
        });
        row.members(ui, input);
    }
}

impl Row<'_> {
    fn show_named(&self, ui: &mut Ui, name: &str, input: &mut InputType) {
        self.show(ui, input, |ui| name_label(ui, name));
    }

    fn show(&self, ui: &mut Ui, input: &mut InputType, name: impl FnOnce(&mut Ui)) {
        ui.row(|ui| self.controls(ui, input, name));
        self.members(ui, input);
    }

    fn controls(&self, ui: &mut Ui, input: &mut InputType, name: impl FnOnce(&mut Ui)) {
        cell(ui, vec2(NAME_WIDTH, CONTROL_HEIGHT), |ui| {
            ui.add_space(INDENT * f32::from(self.depth.min(4)));
            name(ui);
        });
        self.class_menu(ui, input);
        self.details(ui, input);
    }

    fn class_menu(&self, ui: &mut Ui, input: &mut InputType) {
        let (dims, complex) = match input {
            InputType::Array(array) => (array.dims.clone(), array.complex),
            _ => (vec![Dim::Fixed(1); 2], false),
        };
        let array = |class: Class| {
            InputType::Array(ArrayType { class, complex: complex && class.is_float(), dims: dims.clone() })
        };
        let containers = [
            InputType::String,
            InputType::Struct(vec![("field1".into(), scalar())]),
            InputType::Cell { dims: vec![1, 1], items: vec![scalar()] },
            InputType::Constant("0".into()),
        ];
        dropdown(ui, &self.name("Class"), class_name(input), CLASS_WIDTH, |ui| {
            for choice in Class::ALL.into_iter().map(array).chain(containers) {
                let current = class_name(&choice) == class_name(input);
                if ui.selectable_label(current, class_name(&choice)).clicked() && !current {
                    *input = choice;
                }
            }
        });
    }

    fn details(&self, ui: &mut Ui, input: &mut InputType) {
        match input {
            InputType::Array(array) if self.any_size => {
                let InputType::Array(mut widened) = InputType::Array(array.clone()).any_size() else { return };
                ui.add_enabled_ui(false, |ui| self.size(ui, &mut widened.dims));
                self.complex(ui, array);
            }
            InputType::Array(array) => {
                self.size(ui, &mut array.dims);
                self.complex(ui, array);
            }
            InputType::Records(fields) => {
                let mut dims = fields.first().map(|(_, field)| field.dims.clone()).unwrap_or_default();
                self.size(ui, &mut dims);
                fields.iter_mut().for_each(|(_, field)| field.dims.clone_from(&dims));
            }
            InputType::Cell { dims, items } | InputType::StructList { dims, items } => {
                let current = size_text(&dims.iter().copied().map(Dim::Fixed).collect::<Vec<_>>());
                if let Some(sizes) = parsed_field(ui, &self.name("Size"), current, ("", SIZE_WIDTH), parse_fixed_size) {
                    items.resize(sizes.iter().product(), items.last().cloned().unwrap_or_else(scalar));
                    *dims = sizes;
                }
            }
            InputType::Struct(fields) => {
                if ui.add(Button::new("Add a field").icon(icons::ADD).quiet()).clicked() {
                    let mut names = (1..).map(|number| format!("field{number}"));
                    let free = names.find(|name| fields.iter().all(|(taken, _)| taken != name));
                    fields.extend(free.map(|name| (name, scalar())));
                }
            }
            InputType::Constant(value) => {
                drop(field(ui, &self.name("Value"), value, "MATLAB expression", ui.available_width()))
            }
            InputType::String => {}
        }
    }

    fn members(&self, ui: &mut Ui, input: &mut InputType) {
        let inner = |path, any_size| Row { path, depth: self.depth + 1, any_size };
        let is_cell = matches!(input, InputType::Cell { .. });
        match input {
            InputType::Struct(fields) => self.fields(ui, fields),
            InputType::Cell { items, .. } | InputType::StructList { items, .. } => {
                for (item, number) in items.iter_mut().zip(1..) {
                    let name = if is_cell { format!("{{{number}}}") } else { format!("({number})") };
                    Row { path: &format!("{}{name}", self.path), ..inner("", self.any_size) }
                        .show_named(ui, &name, item);
                }
            }
            InputType::Records(fields) => {
                for (name, array) in fields {
                    // Each record holds a scalar; the field's own size is that of the whole array.
                    let mut element = InputType::Array(ArrayType { dims: vec![Dim::Fixed(1); 2], ..array.clone() });
                    Row { path: &format!("{}.{name}", self.path), ..inner("", true) }.show_named(
                        ui,
                        name,
                        &mut element,
                    );
                    if let InputType::Array(element) = element {
                        (array.class, array.complex) = (element.class, element.complex);
                    }
                }
            }
            InputType::Array(_) | InputType::String | InputType::Constant(_) => {}
        }
    }

    fn fields(&self, ui: &mut Ui, fields: &mut Vec<(String, InputType)>) {
        let names: Vec<_> = fields.iter().map(|(name, _)| name.clone()).collect();
        let mut number = 0;
        fields.retain_mut(|(name, input)| {
            number += 1;
            let (path, mut keep) = (format!("{}.{name}", self.path), true);
            Row { path: &path, depth: self.depth + 1, any_size: self.any_size }.show(ui, input, |ui| {
                let parse = |text: &str| match text {
                    _ if !is_identifier(text) => {
                        Err("A name starts with a letter, then letters, digits or `_`.".into())
                    }
                    _ if text != name && names.iter().any(|taken| taken == text) => Err("That name is taken.".into()),
                    _ => Ok(text.to_owned()),
                };
                ui.spacing_mut().item_spacing.x = 0.0;
                let room = ("", ui.available_width() - 27.0);
                let renamed = parsed_field(ui, &self.name(&format!("Field {number}")), name.clone(), room, parse);
                if let Some(renamed) = renamed {
                    *name = renamed;
                }
                keep = !ui.add(Button::icon_only(icons::CLOSE, &format!("Remove {path}"))).clicked();
            });
            keep
        });
    }

    /// As text, and one dimension at a time in a menu.
    fn size(&self, ui: &mut Ui, dims: &mut Vec<Dim>) {
        if let Some(typed) = parsed_field(ui, &self.name("Size"), size_text(dims), ("", SIZE_WIDTH), parse_any_size) {
            let keep_hint = |(index, dim)| match (dim, dims.get(index)) {
                (Dim::Any { .. }, Some(old)) => Dim::Any { hint: extent(*old) },
                _ => dim,
            };
            *dims = typed.into_iter().enumerate().map(keep_hint).collect();
        }
        let button = ui.add(Button::icon_only(icons::RESIZE, &self.name("Dimensions")));
        Popup::from_toggle_button_response(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(
            |ui| {
                ui.set_width(370.0);
                dims.iter_mut().enumerate().for_each(|(index, dim)| ui.row(|ui| dimension(ui, index, dim)));
            },
        );
    }

    fn complex(&self, ui: &mut Ui, array: &mut ArrayType) {
        flag(ui, &format!("{} is complex", self.path), &mut array.complex, array.class.is_float());
    }

    fn name(&self, control: &str) -> String {
        format!("{control} of {}", self.path)
    }
}

fn name_label(ui: &mut Ui, name: &str) {
    ui.add(Label::new(RichText::new(name).monospace()).truncate());
}

/// A checkbox under its column's title. Says whether it changed.
fn flag(ui: &mut Ui, name: &str, on: &mut bool, enabled: bool) -> bool {
    let before = *on;
    cell(ui, vec2(FLAG_WIDTH, CONTROL_HEIGHT), |ui| {
        ui.add_space(14.0);
        ui.visuals_mut().widgets.inactive.bg_stroke.color = ui.tokens().text_faint;
        ui.add_enabled(enabled, Checkbox::without_text(on)).accessible_name(name);
    });
    *on != before
}

fn dimension(ui: &mut Ui, index: usize, dim: &mut Dim) {
    let name = ["Rows", "Columns", "Pages"].get(index).map_or(format!("Dim {}", index + 1), |name| name.to_string());
    cell(ui, vec2(64.0, CONTROL_HEIGHT), |ui| ui.help(&name));
    let size = extent(*dim);
    let choices = [
        ("Fixed", Dim::Fixed(size)),
        ("At most", Dim::Bounded { max: size, hint: size }),
        ("Any", Dim::Any { hint: size }),
    ];
    for (label, choice) in choices {
        if ui.add(Button::choice(label, std::mem::discriminant(dim) == std::mem::discriminant(&choice))).clicked() {
            *dim = choice;
        }
    }
    if let Dim::Fixed(size) | Dim::Bounded { max: size, .. } = dim {
        ui.add(DragValue::new(size).range(0..=i32::MAX)).accessible_name(name);
    }
}

fn cell(ui: &mut Ui, size: Vec2, contents: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.set_width(size.x);
        contents(ui);
    });
}

fn extent(dim: Dim) -> usize {
    let (Dim::Fixed(size) | Dim::Bounded { max: size, .. } | Dim::Any { hint: size }) = dim;
    size
}

fn scalar() -> InputType {
    InputType::Array(ArrayType { class: Class::Double, complex: false, dims: vec![Dim::Fixed(1); 2] })
}

fn class_name(input: &InputType) -> &'static str {
    match input {
        InputType::Array(array) => array.class.name(),
        InputType::Struct(_) | InputType::StructList { .. } | InputType::Records(_) => "struct",
        InputType::Cell { .. } => "cell",
        InputType::String => "string",
        InputType::Constant(_) => "constant",
    }
}

fn parse_any_size(text: &str) -> Result<Vec<Dim>, String> {
    parse_size(text).map_err(|error| sentence(error.messages[0].hint.as_ref().unwrap_or(&error.messages[0].text)))
}

fn parse_fixed_size(text: &str) -> Result<Vec<usize>, String> {
    let fixed = |dim| if let Dim::Fixed(size) = dim { Some(size) } else { None };
    let small =
        |sizes: &Vec<usize>| (1..=MOST_ELEMENTS).contains(&sizes.iter().copied().fold(1, usize::saturating_mul));
    let sizes = parse_any_size(text)?.into_iter().map(fixed).collect::<Option<Vec<_>>>();
    sizes.filter(small).ok_or(format!("Write a fixed size of 1 to {MOST_ELEMENTS} elements, such as 1x3."))
}
