//! A profile: how long a call takes, and why.

use eframe::egui::{Color32, Rect, ScrollArea, Ui, vec2};
use mat2cuda_core::Profile;

use crate::gui::command::{Command, SendCommand};
use crate::gui::picker::Purpose;
use crate::gui::theme::PAGE_MARGIN;
use crate::gui::widgets::{Button, UiExt, duration};
use crate::gui::{icons, messages};

pub fn show(ui: &mut Ui, profile: Option<&Profile>) {
    ui.toolbar(|ui| {
        profile.into_iter().for_each(|profile| ui.bold(&format!("{} on {}", profile.name, profile.gpu.name)));
        ui.at_right(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for extension in ["csv", "json", "pdf"].into_iter().filter(|_| profile.is_some()) {
                let label = extension.to_uppercase();
                let export = Button::new(&label).icon(icons::DOWNLOAD).quiet();
                ui.command_button(export, Command::Pick(Purpose::Profile(extension)));
            }
            let open = Button::new("Open a recording").icon(icons::OPEN).quiet();
            ui.command_button(open, Command::Pick(Purpose::Recording));
        });
    });
    let Some(profile) = profile else {
        let text = "Profile times the test's first call on the GPU. With no GPU here, open what \
                    `mat2cuda profile --json FILE` recorded on another machine.";
        return ui.empty_state(icons::SPEED, text);
    };
    ScrollArea::vertical().auto_shrink(false).content_margin(PAGE_MARGIN).show(ui, |ui| {
        ui.columns_const(|[left, right]| {
            left.vertical(|ui| ui.card(|ui| times(ui, profile)));
            right.vertical(|ui| ui.card(|ui| facts(ui, profile)));
        });
        if !profile.advice.is_empty() {
            ui.section("What limits it");
            messages::rows(ui, &profile.advice);
        }
    });
}

fn times(ui: &mut Ui, profile: &Profile) {
    let tokens = ui.tokens();
    let bars = [
        ("On the GPU, with the data already there", Some(profile.times.resident_ms), tokens.good),
        ("On the GPU, with the copies", Some(profile.times.warm_ms), tokens.link),
        ("The same code on the CPU", profile.cpu_ms, tokens.text_faint),
    ];
    let longest = bars.iter().filter_map(|(_, time, _)| *time).fold(f64::MIN_POSITIVE, f64::max);
    for (label, time, color) in bars {
        ui.measure(label, &time.map_or("not timed".into(), |time| duration(time / 1e3)));
        bar(ui, (time.unwrap_or(0.0) / longest) as f32, color);
    }
}

fn bar(ui: &mut Ui, fraction: f32, color: Color32) {
    let (_, track) = ui.allocate_space(vec2(ui.available_width(), 8.0));
    ui.painter().rect_filled(track, 4, ui.tokens().control);
    let filled = Rect::from_min_size(track.min, vec2((track.width() * fraction).max(3.0), track.height()));
    ui.painter().rect_filled(filled, 4, color);
}

fn facts(ui: &mut Ui, Profile { times, ceilings, .. }: &Profile) {
    let megabytes = |bytes: f64| format!("{:.1} MB", bytes / 1e6);
    let moved = [times.input_bytes, times.output_bytes].map(|bytes| megabytes(bytes as f64));
    ui.measure("First call, with loading", &duration(times.first_call_ms / 1e3));
    ui.measure("Launches in a call", &times.launches.to_string());
    ui.measure("Inputs and outputs", &moved.join(" + "));
    ui.measure("Device memory at its peak", &megabytes(times.peak_device_bytes as f64));
    ui.measure("This card copies, as measured", &format!("{:.0} GB/s", ceilings.copy_gb_per_s));
}
