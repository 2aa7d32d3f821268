//! How remarks show in the gutter.

use eframe::egui::Color32;
use mat2cuda_core::RemarkKind;

use crate::gui::theme::Tokens;

/// Of several remarks on one line, the lowest goes in the gutter.
pub fn rank(kind: RemarkKind) -> u8 {
    match kind {
        RemarkKind::Warning => 0,
        RemarkKind::Library => 1,
        RemarkKind::Kernel(_) => 2,
        RemarkKind::Fused(_) => 3,
        RemarkKind::Serial => 4,
        RemarkKind::Host => 5,
        RemarkKind::Copy => 6,
        RemarkKind::Folded => 7,
    }
}

pub fn badge(kind: RemarkKind, tokens: &Tokens) -> (String, Color32) {
    match kind {
        RemarkKind::Kernel(kernel) | RemarkKind::Fused(kernel) => {
            (format!("GPU {}", kernel + 1), tokens.kernel(kernel))
        }
        RemarkKind::Library => ("library".into(), tokens.library),
        RemarkKind::Folded => ("folded".into(), tokens.text_weak),
        RemarkKind::Host => ("host".into(), tokens.text_weak),
        RemarkKind::Serial => ("serial".into(), tokens.warning),
        RemarkKind::Copy => ("copy".into(), tokens.text_weak),
        RemarkKind::Warning => ("check".into(), tokens.error),
    }
}
