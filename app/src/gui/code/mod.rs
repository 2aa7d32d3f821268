//! Showing and editing code.

mod badge;
mod editor;
mod highlight;
mod text;
mod trace;
mod view;

pub use editor::Editor;
pub use highlight::Language;
pub use text::Code;
pub use trace::Trace;
pub use view::CodeView;
