//! The one table of keys. It feeds the keyboard, the F1 list and the buttons' tooltips.

use crate::app::model::{Action, Drawer, LessonAction, Panel};
use crate::app::platform::KeyCode;
use crate::content::Power;
use crate::techniques::Technique;
use Key::{Code, Control};
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    /// The key in the place that this one has on a US keyboard. So no layout can make two clash.
    Code(KeyCode),
    /// The key with this letter on it, with Ctrl, or with Command on a Mac.
    Control(KeyCode),
}

pub struct Binding {
    /// What the F1 list calls the key. A key in braces is replaced with the user's own.
    pub name: String,
    keys: Vec<Key>,
    action: Option<Action>,
    pub description: String,
}

pub struct KeyGroup {
    pub title: &'static str,
    pub bindings: Vec<Binding>,
}

/// In the number row, and on the number pad.
const DIGITS: [[KeyCode; 2]; 9] = [
    [KeyCode::Key1, KeyCode::Kp1],
    [KeyCode::Key2, KeyCode::Kp2],
    [KeyCode::Key3, KeyCode::Kp3],
    [KeyCode::Key4, KeyCode::Kp4],
    [KeyCode::Key5, KeyCode::Kp5],
    [KeyCode::Key6, KeyCode::Kp6],
    [KeyCode::Key7, KeyCode::Kp7],
    [KeyCode::Key8, KeyCode::Kp8],
    [KeyCode::Key9, KeyCode::Kp9],
];

pub const WALK_UP: [KeyCode; 2] = [KeyCode::W, KeyCode::Up];
pub const WALK_LEFT: [KeyCode; 2] = [KeyCode::A, KeyCode::Left];
pub const WALK_DOWN: [KeyCode; 2] = [KeyCode::S, KeyCode::Down];
pub const WALK_RIGHT: [KeyCode; 2] = [KeyCode::D, KeyCode::Right];

pub static GROUPS: LazyLock<Vec<KeyGroup>> = LazyLock::new(groups);

#[rustfmt::skip]
fn groups() -> Vec<KeyGroup> {
    let mut switches = vec![
        key("Tab", &[Code(KeyCode::Tab)], Action::FlipMode, "Flip naive and optimized"),
        key("{=}", &[Code(KeyCode::Equal), Code(KeyCode::KpAdd)], Action::DoubleMobs, "Double the mobs"),
        key("{-}", &[Code(KeyCode::Minus), Code(KeyCode::KpSubtract)], Action::HalveMobs, "Halve the mobs"),
        key("{R}", &[Code(KeyCode::R)], Action::ToggleDrawer(Drawer::Tools), "Tools and rules"),
    ];
    for (index, technique) in Technique::with_collector().enumerate() {
        let description = format!("Next {} variant", technique.key());
        let digit = (index + 1).to_string();
        switches.push(key(digit, &DIGITS[index].map(Code), Action::NextVariant(technique), description));
    }
    vec![
        KeyGroup { title: "Play", bindings: vec![
            described("{W}{A}{S}{D}, arrows", "Walk"),
            described("Click", "Walk there, or attack a foe"),
            key("{F}", &[Code(KeyCode::F)], Action::Strike, "Strike"),
            key("{Q}", &[Code(KeyCode::Q)], Action::Sneak, "Sneak, or stop"),
            key("7", &DIGITS[6].map(Code), Action::UsePower(Power::Shockwave), "Use the shockwave"),
            key("8", &DIGITS[7].map(Code), Action::UsePower(Power::Lure), "Use the lure"),
            key("9", &DIGITS[8].map(Code), Action::UsePower(Power::Walls), "Use the walls"),
            key("{U}", &[Code(KeyCode::U)], Action::NextUpgrade, "Upgrades: show the next"),
            key("{V}", &[Code(KeyCode::V)], Action::ToggleCones, "Show foes' view cones"),
            key("{B}", &[Code(KeyCode::B)], Action::Toggle(Panel::Bounties), "Bounty board"),
            key("{T}", &[Code(KeyCode::T)], Action::NextTool, "Next tool"),
        ]},
        KeyGroup { title: "Time", bindings: vec![
            key("Space", &[Code(KeyCode::Space)], Action::Pause, "Pause"),
            key("{.}", &[Code(KeyCode::Period)], Action::StepOneTick, "Step one tick"),
            key("{J}", &[Code(KeyCode::J)], Action::StepBack, "Step one tick back"),
            key("{E}", &[Code(KeyCode::E)], Action::Toggle(Panel::Timeline), "Timeline"),
            key("{,}", &[Code(KeyCode::Comma)], Action::SlowMotion, "Slow motion"),
            key("Backspace", &[Code(KeyCode::Backspace)], Action::Reset, "Start again"),
        ]},
        KeyGroup { title: "Switch", bindings: switches },
        KeyGroup { title: "Measure", bindings: vec![
            key("{X}", &[Code(KeyCode::X)], Action::SeeDifference, "See the difference"),
            key("{L}", &[Code(KeyCode::L)], Action::Stress, "Find each mode's limit here"),
            key("{K}", &[Code(KeyCode::K)], Action::Fork(None), "Fork the moment, for a verdict"),
            key("{G}", &[Code(KeyCode::G)], Action::Toggle(Panel::Charts), "Charts"),
            key("{P}", &[Code(KeyCode::P)], Action::Pin, "Pin the cursor to a mob"),
            key("{I}, right click", &[Code(KeyCode::I)], Action::InspectHovered, "Inspect a mob"),
        ]},
        KeyGroup { title: "Cards", bindings: vec![
            key("Enter", &[Code(KeyCode::Enter), Code(KeyCode::KpEnter)], Action::Confirm, "Press the marked button"),
            key("Esc", &[Code(KeyCode::Escape)], Action::Back, "Close, or pause"),
        ]},
        KeyGroup { title: "Look", bindings: vec![
            described("Wheel", "Zoom"),
            described("Right drag", "Pan"),
            key("{Z}", &[Code(KeyCode::Z)], Action::WholeMap, "Whole map, and back"),
            key("{C}", &[Code(KeyCode::C)], Action::FollowPlayer, "Follow the player again"),
            key("{N}", &[Code(KeyCode::N)], Action::ToggleDrawer(Drawer::Counters), "Counters and overlays"),
            key("{H}", &[Code(KeyCode::H)], Action::HidePanels, "Hide all panels"),
        ]},
        KeyGroup { title: "Teach", bindings: vec![
            key("Page Down", &[Code(KeyCode::PageDown)], Action::Lesson(LessonAction::NextStep), "Lessons: begin, or go on"),
            key("Page Up", &[Code(KeyCode::PageUp)], Action::Lesson(LessonAction::PreviousStep), "One step back"),
            key("{O}", &[Code(KeyCode::O)], Action::NextOverlay, "Next overlay"),
        ]},
        KeyGroup { title: "Window", bindings: vec![
            key("{[}", &[Code(KeyCode::LeftBracket)], Action::ResizeInterface { larger: false }, "Smaller interface"),
            key("{]}", &[Code(KeyCode::RightBracket)], Action::ResizeInterface { larger: true }, "Larger interface"),
            key("{M}", &[Code(KeyCode::M)], Action::Mute, "Mute"),
            key("F1", &[Code(KeyCode::F1), Code(KeyCode::Slash)], Action::ToggleKeys, "All keys"),
            key("F2", &[Code(KeyCode::F2)], Action::Screenshot, "Screenshot"),
            key("F11", &[Code(KeyCode::F11)], Action::FullScreen, "Full screen"),
            key("Ctrl+Q", &[Control(KeyCode::Q)], Action::Quit, "Quit"),
        ]},
    ]
}

fn key(
    name: impl Into<String>,
    keys: &[Key],
    action: Action,
    description: impl Into<String>,
) -> Binding {
    let keys = keys.to_vec();
    Binding { name: name.into(), keys, action: Some(action), description: description.into() }
}

/// A line of the F1 list for what is held or pointed with, and so has no one action.
fn described(name: &str, description: &str) -> Binding {
    Binding { name: name.into(), keys: Vec::new(), action: None, description: description.into() }
}

fn bindings() -> impl Iterator<Item = &'static Binding> {
    GROUPS.iter().flat_map(|group| &group.bindings)
}

pub fn action_of(key: Key) -> Option<Action> {
    bindings().find(|binding| binding.keys.contains(&key))?.action.clone()
}

/// Whether it acts again and again while it is held.
pub fn repeats(key: Key) -> bool {
    matches!(
        action_of(key),
        Some(
            Action::Strike
                | Action::DoubleMobs
                | Action::HalveMobs
                | Action::StepOneTick
                | Action::StepBack
        )
    )
}

pub fn binding_of(action: &Action) -> Option<&'static Binding> {
    bindings().find(|binding| binding.action.as_ref() == Some(action))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_has_two_meanings() {
        for binding in bindings() {
            for &key in &binding.keys {
                assert_eq!(action_of(key), binding.action, "{}", binding.name);
            }
        }
        for key in [WALK_UP, WALK_LEFT, WALK_DOWN, WALK_RIGHT].concat() {
            assert_eq!(action_of(Code(key)), None);
        }
    }
}
