//! Carries out an [`Action`].

use super::view::Pin;
use super::{
    Action, Departure, Dialog, Drawer, Model, OverlayId, Panel, Purpose, SourceView, Stutter, Tool,
    difference, game_file, games, pointer, restart, saving, shop,
};
use crate::app::game::{Experiment, Seek, with_memory_of};
use crate::content::Point;
use crate::pose;
use crate::sandbox::Input;
use crate::sim::{Command, Slot};
use crate::techniques::Technique;
use crate::techniques::mode::Mode;

/// Wishes for the window itself, such as full screen, only change the view. The shell reads them
/// from there.
pub fn perform(model: &mut Model, action: Action) {
    let Model { game, view, .. } = model;
    let map = game.sandbox.world.map.area();
    if dismisses_welcome(&action) {
        view.dialogs.close(|dialog| matches!(dialog, Dialog::Welcome));
    }
    if game.is_replaying() && changes_the_game(&action) {
        return view.dialogs.open(Dialog::PlayOn);
    }
    match action {
        Action::Send(input) => model.send(input),
        Action::Accept(inputs) => accept(model, inputs),
        Action::Strike => command_player(model, Command::Strike),
        Action::Sneak => {
            let command = Command::Stealth(!game.is_sneaking());
            command_player(model, command);
        }
        Action::UsePower(power) => shop::use_power(model, power),
        Action::Buy(power) => shop::buy(model, power),
        Action::NextUpgrade => shop::next_upgrade(model),
        Action::Play(level) => restart::play(model, level),
        Action::Travel(level) => travel(model, level),
        Action::FlipMode => {
            let mode = match view.dialogs.stutter() {
                Some(stutter) => stutter.flipped(game.sandbox.mode()),
                None => game.flipped_mode(),
            };
            model.send(Input::Mode(mode));
        }
        Action::NextVariant(technique) => next_variant(model, technique),
        Action::DoubleMobs => scale_mobs(model, 2.0, Departure::DoubleMobs),
        Action::HalveMobs => scale_mobs(model, 0.5, Departure::HalveMobs),
        Action::Pause if matches!(view.dialogs.top(), Some(Dialog::Pause)) => {
            view.dialogs.close_top()
        }
        Action::Pause => game.pace.paused = !game.pace.paused,
        Action::StepOneTick => {
            game.pace.paused = true;
            game.pace.allow_one_tick();
        }
        Action::StepBack => game.seek(Seek::To(game.sandbox.now().saturating_sub(1))),
        Action::SlowMotion => game.pace.speed = if game.pace.speed == 1.0 { 0.25 } else { 1.0 },
        Action::SetSpeed(speed) => game.pace.speed = speed,
        Action::Seek(seek) => game.seek(seek),
        Action::AskToPlayOn => view.dialogs.open(Dialog::PlayOn),
        Action::PlayOnFromHere => {
            view.dialogs.close(|dialog| matches!(dialog, Dialog::PlayOn));
            game.play_on_from_here();
            game.pace.run_normally();
        }
        Action::Reset => restart::reset(model),
        Action::PlayAgain => {
            if model.confirm_loss(Departure::PlayAgain) {
                restart::play_again(model);
            }
        }
        Action::Begin(scenario) => restart::begin(model, &scenario),
        Action::File(action) => game_file::perform(model, action),
        Action::Reload => model.reload(),
        Action::ReturnToStart => restart::return_to_start(model),

        Action::SeeDifference => difference::begin(model, Stutter::Search),
        Action::SeeStutter(stutter) => difference::begin(model, stutter),
        Action::Stress if game.sandbox.world.level.has_waves() => {
            view.note("Here the waves decide how many mobs there are.");
        }
        Action::Stress => view.dialogs.open(Dialog::Measuring(Experiment::stress(&game.sandbox))),
        Action::Fork(modes) => {
            let Some(modes) = modes_to_fork(model, modes) else { return };
            let caches = [model.game.sandbox.settings().cache; 2];
            let fork = Experiment::fork(&model.game, modes, caches, model.view.camera.centre);
            model.view.dialogs.open(Dialog::Measuring(fork));
        }
        // There is no "here" until the seek has arrived.
        Action::ForkStretch(_) if game.is_seeking() => {}
        Action::ForkStretch(modes) => {
            let Some(modes) = modes_to_fork(model, modes) else { return };
            let fork = Experiment::fork_stretch(&model.game, modes);
            model.view.dialogs.open(Dialog::Measuring(fork));
        }

        Action::Press(at) => pointer::press(model, at),
        Action::Drag(at) => pointer::drag(model, at),
        Action::ReadAt(at) => view.touched = pointer::mob_under(game, at),
        Action::InspectAt(at) => view.marks.selected = game.mob_at(at),
        Action::InspectHovered => view.marks.selected = game.sandbox.hovered,
        Action::Deselect => view.marks.selected = None,
        Action::Pin => toggle_pin(model),
        Action::ChooseTool(tool) => view.toolbox.tool = tool,
        Action::NextTool => {
            view.set_drawer(Some(Drawer::Tools));
            view.toolbox.tool = view.toolbox.tool.next();
        }
        Action::ChooseBrushSpecies(species) => view.toolbox.species = Some(species),
        Action::ChooseBrushCount(count) => view.toolbox.count = count,

        Action::Zoom { inwards, pivot } => view.camera.zoom(inwards, pivot, map),
        Action::Pan(pixels) => view.camera.pan(pixels),
        Action::LookAt(centre) => view.camera.look_at(centre),
        Action::WholeMap => view.camera.toggle_whole_map(map),
        Action::FollowPlayer => view.camera.reset(),
        Action::Frame(framing) => view.camera.hold(framing),
        Action::SetViewport { viewport, window } => {
            view.camera.viewport = viewport;
            view.camera.window = window;
        }

        Action::Toggle(panel) => view.open[panel] = !view.open[panel],
        Action::ToggleDrawer(drawer) => {
            view.set_drawer(if view.drawer == Some(drawer) { None } else { Some(drawer) });
        }
        Action::HidePanels => view.hides_panels = !view.hides_panels,
        Action::ToggleCones => view.shows_cones = !view.shows_cones,
        Action::ShowOverlay(overlay) => view.overlay = overlay,
        Action::NextOverlay => view.overlay = OverlayId::after(view.overlay),
        Action::Tell(news) => view.tell(news),
        Action::CloseMessages => {
            view.toasts.clear();
            model.reloader.trouble = None;
        }

        Action::ToggleMenu(menu) => view.dialogs.toggle_menu(menu),
        Action::CloseMenu => view.dialogs.close_menu(),
        Action::ShowPause => view.dialogs.open(Dialog::Pause),
        Action::ShowSettings => view.dialogs.open(Dialog::Settings),
        Action::ShowGames => games::offer(model),
        Action::ShowLessons => view.dialogs.open(Dialog::Lessons),
        Action::ToggleKeys => view.dialogs.toggle(Dialog::Keys),
        Action::ReadSource(technique) => {
            let modes = match model.registry.choices(Mode::MANAGED, technique)[..] {
                [full, incremental] if technique == Technique::Collector => [full, incremental],
                _ => [Mode::NAIVE, game.other_mode],
            };
            view.dialogs.open(Dialog::Source(SourceView::new(technique, modes, "")));
        }
        Action::ShowSource(source) => view.dialogs.open(Dialog::Source(source)),
        Action::CloseSource => view.dialogs.close(|dialog| matches!(dialog, Dialog::Source(_))),
        Action::OpenSave => saving::open_form(model),
        Action::EditSavePath(path) => saving::edit_path(model, path),
        Action::TypeSavePath => view.window.wants_to_type = true,
        Action::SaveLevel(existing) => saving::submit(model, existing),
        Action::Confirm => confirm(model),
        Action::Back => back(model),

        Action::Lesson(_) => {}

        Action::ResizeInterface { larger } => view.window.resize_interface(larger),
        Action::FullScreen => view.window.full_screen = !view.window.full_screen,
        Action::Vsync => view.window.vsync = view.window.vsync.map(|is_on| !is_on),
        Action::Mute => view.window.muted = !view.window.muted,
        Action::ToggleCalm => view.window.wants_calm = Some(!view.window.is_calm()),
        Action::SetVolume(volume) => view.window.volume = volume,
        Action::Screenshot => view.window.wants_screenshot = true,
        Action::CopyLink => view.window.wants_link = true,
        Action::ExportHistory => {
            let csv = game.meter.history.to_csv();
            view.tell(saving::save_new("throng-history", "csv", csv.as_bytes()));
        }
        Action::LoseFocus => {
            if model.is_in_danger() && !model.game.pace.stands_still() {
                model.view.dialogs.open(Dialog::Pause);
            }
        }
        Action::Quit => {
            if model.confirm_loss(Departure::Quit) {
                model.view.window.wants_to_quit = true;
            }
        }
    }
}

/// All that the user does closes the welcome card, but for setting the window up. Esc closes it
/// as it does any card.
fn dismisses_welcome(action: &Action) -> bool {
    !matches!(
        action,
        Action::SetViewport { .. }
            | Action::Back
            | Action::LoseFocus
            | Action::CloseMessages
            | Action::Mute
            | Action::Tell(_)
            | Action::ResizeInterface { .. }
            | Action::FullScreen
            | Action::Screenshot
    )
}

/// Those that do so without [`Model::send`], which asks for itself.
fn changes_the_game(action: &Action) -> bool {
    matches!(
        action,
        Action::DoubleMobs
            | Action::HalveMobs
            | Action::SeeDifference
            | Action::SeeStutter(_)
            | Action::Stress
            | Action::PlayAgain
            | Action::NextUpgrade
    )
}

fn accept(model: &mut Model, inputs: Vec<Input>) {
    if let [Input::Game(Command::Mobs(mobs)), ..] = inputs[..]
        && !model.confirm_resize(mobs, Departure::AcceptMobs(inputs.clone()))
    {
        return;
    }
    model.view.dialogs.close(|dialog| matches!(dialog, Dialog::Held(_)));
    for input in inputs {
        model.game.apply(input);
    }
}

fn command_player(model: &mut Model, command: Command) {
    if model.game.sandbox.world.mobs.player().is_some() {
        model.send(command);
    }
}

fn travel(model: &mut Model, name: String) {
    let Some(level) = model.load_level(&name) else { return };
    let pack = &model.game.sandbox.world.setup.pack;
    if pack.preview(&name).and_then(|level| pack.reachable(&level)).is_err() {
        // Its file was added or repaired after this game began.
        restart::play(model, name);
    } else if model.confirm_loss(Departure::Travel(name)) {
        model.send(Command::Warp(level.key.clone()));
    }
}

/// A variant that the guard holds back is skipped, so that the key never gets stuck.
fn next_variant(model: &mut Model, technique: Technique) {
    let mode = model.game.sandbox.mode();
    if technique == Technique::Collector && !mode.has_heap() {
        return model.send(Input::Mode(with_memory_of(Mode::MANAGED, mode)));
    }
    let mut choices = model.registry.choices(mode, technique);
    let present = choices.iter().position(|&choice| choice == mode).unwrap_or(0);
    choices.rotate_left(present);
    let mut refusal = None;
    for &choice in &choices[1..] {
        match model.game.request(Input::Mode(choice)) {
            Ok(()) => return model.review_held(),
            Err(held) => refusal = Some(held),
        }
    }
    if let Some(held) = refusal {
        model.show_held(held);
    }
}

fn scale_mobs(model: &mut Model, factor: f64, departure: Departure) {
    if !model.confirm_resize(model.game.scaled_mobs(factor).round() as u32, departure) {
        return;
    }
    match model.game.scale_mobs(factor) {
        Ok(()) => model.review_held(),
        Err(held) => model.show_held(held),
    }
}

/// Nothing if the guard allows no fork.
fn modes_to_fork(model: &mut Model, wanted: Option<[Mode; 2]>) -> Option<[Mode; 2]> {
    let Model { game, view, .. } = model;
    let modes = wanted.unwrap_or([Mode::NAIVE, game.other_mode]);
    let Err(held) = game.weigh_modes(modes) else { return Some(modes) };
    if modes == [Mode::NAIVE, Mode::TUNED] || modes == [Mode::NAIVE, Mode::OPTIMIZED] {
        // There are too many mobs for naive, so `optimized` is the next thing to measure against.
        view.note(format!("{} Forking optimized against tuned instead.", held.reason));
        return modes_to_fork(model, Some([Mode::OPTIMIZED, Mode::TUNED]));
    }
    view.note(format!("No fork: {} Halve the mobs first.", held.reason));
    None
}

fn toggle_pin(model: &mut Model) {
    model.view.pin = match model.view.pin {
        Some(_) => None,
        None => pin_at_cursor(model).or_else(|| pin_near_centre(model)),
    };
}

fn pin_at_cursor(Model { game, .. }: &Model) -> Option<Pin> {
    let world = &game.sandbox.world;
    let mob = game.sandbox.hovered?;
    let foot = pose::foot(world, world.mobs.find(mob)?, game.pace.blend());
    Some(Pin { mob, offset: game.sandbox.cursor? - foot })
}

fn pin_near_centre(Model { game, view, .. }: &Model) -> Option<Pin> {
    let world = &game.sandbox.world;
    let is_mob = |slot: Slot| world.mobs.player() != Some(slot) && world.mobs.is_alive(slot);
    let slot = world.mobs.nearest(view.camera.centre, is_mob)?;
    let height = world.species(slot).graphic.body_size.y;
    Some(Pin { mob: world.mobs.id[slot], offset: Point::new(0.0, -height / 2.0) })
}

fn confirm(model: &mut Model) {
    let action = match model.view.dialogs.top_card() {
        Some(Dialog::Shop { marked }) => marked.map_or(Action::Back, Action::Buy),
        Some(Dialog::ConfirmLoss(departure)) => departure.clone().into(),
        Some(Dialog::Ending(_)) => Action::PlayAgain,
        Some(Dialog::Pause) => Action::Back,
        _ => return,
    };
    perform(model, action);
}

/// A lesson's overlay and charts are its picture, so they stay.
fn back(model: &mut Model) {
    let view = &mut model.view;
    let may_close_picture = model.purpose != Purpose::Scenario;
    let has_marks = view.pin.is_some() || view.marks.selected.is_some() || !view.marked.is_empty();
    match view.dialogs.top() {
        Some(Dialog::Difference { .. }) => difference::end(model),
        Some(_) => view.dialogs.close_top(),
        None if model.game.is_seeking() => model.game.stop_seeking(),
        None if view.toolbox.tool != Tool::Play => view.toolbox.tool = Tool::Play,
        None if view.drawer.is_some() || view.open[Panel::Timeline] => {
            view.set_drawer(None);
            view.open[Panel::Timeline] = false;
        }
        None if may_close_picture && view.open[Panel::Charts] => view.open[Panel::Charts] = false,
        None if may_close_picture && view.overlay.is_some() => view.overlay = None,
        None if has_marks || view.hides_panels => {
            view.pin = None;
            view.marks.selected = None;
            view.marked.clear();
            view.hides_panels = false;
        }
        None => view.dialogs.open(Dialog::Pause),
    }
}
