//! All that a key, the mouse, a panel or a lesson can ask for, as plain data.

use super::{
    Departure, Drawer, FileAction, Framing, Menu, OverlayId, Panel, Scenario, SourceView, Stutter,
    Tool,
};
use crate::app::game::{News, Seek};
use crate::content::files::Existing;
use crate::content::{Point, Power};
use crate::sandbox::Input;
use crate::sim::Command;
use crate::techniques::Technique;
use crate::techniques::mode::Mode;
use emath::{Pos2, Rect, Vec2};

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    // The game.
    /// Goes to the sandbox, if the guard allows it.
    Send(Input),
    /// Answers the guard with one of its offers, or with none.
    Accept(Vec<Input>),
    Strike,
    Sneak,
    UsePower(Power),
    Buy(Power),
    /// Opens the card of upgrades, or marks the next one on it.
    NextUpgrade,
    /// Begins a new game on the level of this name. It asks first, if there is a score to lose.
    Play(String),
    /// Jumps to the level of this name.
    Travel(String),
    FlipMode,
    NextVariant(Technique),
    DoubleMobs,
    HalveMobs,
    Pause,
    StepOneTick,
    StepBack,
    SlowMotion,
    SetSpeed(f64),
    Seek(Seek),
    AskToPlayOn,
    /// Forgets all that comes after the present moment.
    PlayOnFromHere,
    /// Asks first, if there is a score or an edit to lose.
    Reset,
    PlayAgain,
    /// Replaces the game with a prepared scene.
    Begin(Scenario),
    /// Replaces the game with the one that the program started with.
    ReturnToStart,
    File(FileAction),
    /// Begins the map again from the files as they are now.
    Reload,

    // Experiments.
    SeeDifference,
    /// Goes on to the other one of its two scenes.
    SeeStutter(Stutter),
    /// Finds each mode's limit on the present map, and fills it until naive stutters.
    Stress,
    /// Naive against the other mode, unless two modes are given.
    Fork(Option<[Mode; 2]>),
    /// The same, but on the ticks around the present moment of the timeline.
    ForkStretch(Option<[Mode; 2]>),

    // The pointer in the world.
    /// The button went down here.
    Press(Point),
    /// It is still down, and the pointer is here.
    Drag(Point),
    /// A finger is here, and the mob under it shows its name.
    ReadAt(Point),
    InspectAt(Point),
    InspectHovered,
    Deselect,
    Pin,
    ChooseTool(Tool),
    NextTool,
    ChooseBrushSpecies(String),
    ChooseBrushCount(u32),

    // The camera. Screen positions are in device pixels.
    Zoom {
        inwards: bool,
        pivot: Option<Pos2>,
    },
    Pan(Vec2),
    LookAt(Point),
    WholeMap,
    FollowPlayer,
    Frame(Framing),
    /// The panels leave this part of the window to the world.
    SetViewport {
        viewport: Rect,
        window: Vec2,
    },

    // Panels and overlays.
    Toggle(Panel),
    ToggleDrawer(Drawer),
    HidePanels,
    ToggleCones,
    ShowOverlay(Option<OverlayId>),
    NextOverlay,
    Tell(News),
    CloseMessages,

    // Dialogs.
    ToggleMenu(Menu),
    CloseMenu,
    ShowPause,
    ShowSettings,
    ShowGames,
    ShowLessons,
    ToggleKeys,
    /// Shows a technique's files, naive beside the other mode's.
    ReadSource(Technique),
    ShowSource(SourceView),
    CloseSource,
    OpenSave,
    EditSavePath(String),
    /// Asks a web page for a field that a phone opens its keyboard for.
    TypeSavePath,
    SaveLevel(Existing),
    /// Presses the top card's marked button.
    Confirm,
    /// Closes the top dialog. Without one, it closes a panel, lets go of the tool, or pauses.
    Back,

    /// The lessons turn this into other actions, so [`super::perform`] never has work with it.
    Lesson(LessonAction),

    // The window.
    ResizeInterface {
        larger: bool,
    },
    FullScreen,
    Vsync,
    Mute,
    ToggleCalm,
    SetVolume(f32),
    Screenshot,
    /// Copies what opens this scene again: a link on the web, and a command elsewhere.
    CopyLink,
    ExportHistory,
    LoseFocus,
    Quit,
}

#[derive(Clone, Debug, PartialEq)]
pub enum LessonAction {
    Open(String),
    NextStep,
    PreviousStep,
    MeasureAgain,
}

impl Action {
    /// The label of a control for [`Self::CopyLink`].
    pub const COPY_LINK: &str =
        if cfg!(target_arch = "wasm32") { "Copy link" } else { "Copy command" };
}

impl From<Departure> for Action {
    fn from(departure: Departure) -> Self {
        match departure {
            Departure::Reset => Self::Reset,
            Departure::Play(level) => Self::Play(level),
            Departure::PlayAgain => Self::PlayAgain,
            Departure::Travel(level) => Self::Travel(level),
            Departure::SeeDifference => Self::SeeDifference,
            Departure::Lesson(name) => Self::Lesson(LessonAction::Open(name)),
            Departure::Open(path) => Self::File(FileAction::Open(path)),
            Departure::Reload => Self::Reload,
            Departure::Quit => Self::Quit,
            Departure::DoubleMobs => Self::DoubleMobs,
            Departure::HalveMobs => Self::HalveMobs,
            Departure::SetMobs(mobs) => Command::Mobs(mobs).into(),
            Departure::AcceptMobs(inputs) => Self::Accept(inputs),
        }
    }
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::Send(command.into())
    }
}
