//! What the user can ask for. Views send commands; the wizard carries them out after the frame.

use std::path::PathBuf;

use eframe::egui::{Context, Id, Key, KeyboardShortcut, Modifiers, Response, Ui};
use mat2cuda_core::{Example, Place, Step};

use super::picker::Purpose;
use super::session::Action;
use super::widgets::Button;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Leave(Destination),
    Pick(Purpose),
    ToggleTheme,
    ShowSettings,
    Go(Step),
    Back,
    Next,
    /// The main action of the page in view.
    Proceed,
    Run(Action),
    Cancel,
    /// Saves the editor's files, and runs the page's action again.
    Save,
    Reveal(Place),
}

/// Where to go from the open project, if there is one.
#[derive(Clone, Debug, PartialEq)]
pub enum Destination {
    Start,
    File(PathBuf),
    Example(Example),
    Quit,
}

const SHORTCUTS: [(Command, Modifiers, Key); 9] = [
    (Command::Pick(Purpose::New), Modifiers::COMMAND, Key::N),
    (Command::Pick(Purpose::Open), Modifiers::COMMAND, Key::O),
    (Command::Leave(Destination::Start), Modifiers::COMMAND, Key::W),
    (Command::ShowSettings, Modifiers::COMMAND, Key::Comma),
    (Command::Back, Modifiers::COMMAND, Key::PageUp),
    (Command::Next, Modifiers::COMMAND, Key::PageDown),
    (Command::Proceed, Modifiers::COMMAND, Key::Enter),
    (Command::Cancel, Modifiers::COMMAND, Key::Period),
    (Command::Save, Modifiers::COMMAND, Key::S),
];

pub trait SendCommand {
    fn send(&self, command: Command);

    /// A button that sends a command, and tells its shortcut.
    fn command_button(&mut self, button: Button, command: Command) -> Response;
}

impl SendCommand for Ui {
    fn send(&self, command: Command) {
        self.data_mut(|data| data.get_temp_mut_or_default::<Vec<Command>>(queue()).push(command));
    }

    fn command_button(&mut self, button: Button, command: Command) -> Response {
        let mut response = self.add(button);
        if let Some((_, modifiers, key)) = SHORTCUTS.iter().find(|(bound, ..)| *bound == command) {
            response = response.on_hover_text(self.format_shortcut(&KeyboardShortcut::new(*modifiers, *key)));
        }
        if response.clicked() {
            self.send(command);
        }
        response
    }
}

/// Call it before the views, so that a text field does not take the keys.
pub fn listen_to_keys(ui: &Ui) {
    for (command, modifiers, key) in SHORTCUTS {
        if ui.input_mut(|input| input.consume_key(modifiers, key)) {
            ui.send(command);
        }
    }
}

pub fn take_all(ctx: &Context) -> Vec<Command> {
    ctx.data_mut(|data| data.remove_temp(queue())).unwrap_or_default()
}

fn queue() -> Id {
    Id::unique("commands")
}
