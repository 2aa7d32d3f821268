use eframe::egui::Ui;
pub fn show(_: &mut Ui, _: &mat2cuda_core::Project, _: &mat2cuda_core::Generated) {}
