//! The web page's part of a frame: its address, its clipboard, its files, and its `throng.status()`.

use super::app::App;
use super::link::SceneLink;
use super::screen_text::{self, ScreenText};
use crate::app::game::{Game, News};
use crate::app::lessons::rehearse_forward;
use crate::app::model::{Action, Dialog, FileAction};
use crate::app::platform::{web, window};
use crate::content::files::Place;
use crate::content::{Pack, Problem, TICKS_PER_SECOND, files};
use crate::measure::Phase;
use sapp_jsutils::JsObject;
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Default)]
pub struct Page {
    /// What the address says of the lesson. Empty outside a lesson.
    lesson_query: String,
    /// The folder in memory that has the newest version of each given file.
    folder: PathBuf,
    versions: u32,
}

impl Page {
    /// Call it after the panels, while egui still holds their texts.
    pub fn update(&mut self, app: &mut App, egui: &egui::Context) {
        let has_own_files = app.model.start.setup.pack.has_own_files();
        let is_in_lesson = app.course.open.is_some() && !has_own_files;
        let lesson_query = if is_in_lesson { SceneLink::of(app).query() } else { String::new() };
        if lesson_query != self.lesson_query {
            web::show_lesson_in_address(&lesson_query);
            self.lesson_query = lesson_query;
        }
        if web::has_just_copied() {
            app.model.view.note("Copied a link to this scene.");
        }
        let view = &mut app.model.view;
        if has_own_files && std::mem::take(&mut view.window.wants_link) {
            view.note("A link cannot hold your files. Choose \"Download this game\" in the menu.");
        }
        if std::mem::take(&mut view.window.wants_file_picker) {
            web::pick_files();
        }
        view.window.system_wants_calm = web::prefers_reduced_motion();
        if std::mem::take(&mut view.window.wants_to_type)
            && let Some(Dialog::Save(form)) = view.dialogs.top_card()
        {
            web::ask_for_name(&form.path);
        }
        app.actions.extend(web::typed_name().map(Action::EditSavePath));
        let model = &app.model;
        web::ask_before_leaving(
            has_own_files || model.has_game_in_progress() || model.game.has_unsaved_edits(),
        );
        self.open_given_files(app);
        web::answer(|| status(app, egui));
    }

    fn open_given_files(&mut self, app: &mut App) {
        let mut given = Vec::new();
        while let Some(file) = web::next_file() {
            match contents(file) {
                Ok(file) => given.push(file),
                Err(problem) => app.model.view.tell(News::warning(problem)),
            }
        }
        let is_new_version = |(name, bytes): &(String, Vec<u8>)| {
            Place::Disk(self.folder.join(name)).read().is_ok_and(|old| *old != **bytes)
        };
        if given.iter().any(is_new_version) {
            self.begin_new_folder();
        }
        let mut paths = Vec::new();
        for (name, bytes) in given {
            files::keep_in_memory(&self.folder.join(&name), bytes);
            paths.push(self.folder.join(name));
        }
        app.actions.extend(FileAction::open_one_of(&paths).map(Action::File));
    }

    /// The game that is playing still needs its files as they were.
    fn begin_new_folder(&mut self) {
        self.versions += 1;
        let folder = PathBuf::from(format!("version {}", self.versions + 1));
        for file in Place::Disk(std::mem::replace(&mut self.folder, folder)).files() {
            if let Ok(bytes) = file.read() {
                files::keep_in_memory(&self.folder.join(file.file_name()), bytes.into_owned());
            }
        }
    }
}

fn contents(web::GivenFile { name, bytes }: web::GivenFile) -> Result<(String, Vec<u8>), Problem> {
    let Some(bytes) = bytes else {
        return Err(Problem::in_file(&name, "cannot be read; if it is a folder, zip it first"));
    };
    files::check_size(bytes.len() as u64).map_err(|error| Problem::in_file(&name, error))?;
    Ok((name, bytes))
}

/// Checks the claims of the built-in lessons, with this build's thread and clock.
/// `web/test.js` calls it, and gets the faults of each lesson as JSON.
#[unsafe(no_mangle)]
extern "C" fn throng_check_lessons() -> JsObject {
    let mut faults = serde_json::Map::new();
    if let Ok(pack) = Pack::open(None).map(Arc::new) {
        for (name, lesson) in pack.files("lessons") {
            let problems = rehearse_forward(&lesson, &pack).err();
            faults.insert(name, problems.map(|problems| problems.to_string()).into());
        }
    }
    JsObject::string(&serde_json::Value::from(faults).to_string())
}

fn status(app: &App, egui: &egui::Context) -> serde_json::Value {
    let game = &app.model.game;
    let world = &game.sandbox.world;
    let open = app.course.open.as_ref();
    let mut messages = Vec::new();
    for toast in &app.model.view.toasts {
        let (News::Note(text) | News::Warning(text)) = &toast.news;
        messages.push(text);
    }
    serde_json::json!({
        "level": world.level.key,
        "mobs": world.mob_count(),
        "mode": game.sandbox.mode().to_string(),
        "tick": game.sandbox.now(),
        "digest": world.digest(),
        "search_ms": recent_search_ms(game),
        "paused": game.pace.paused,
        "muted": app.model.view.window.muted,
        "calm": app.model.view.window.is_calm(),
        "measuring": app.is_measuring(),
        "hovered": game.sandbox.labelled().map(|slot| world.name(slot)),
        "player": world.mobs.player().map(|slot| world.mobs.position[slot]).map(|at| [at.x, at.y]),
        "zoom": app.model.view.camera.scale / window::density(),
        "lesson": open.map(|open| open.lesson.place.stem()),
        "step": open.map(|open| open.index + 1),
        "messages": messages,
        "texts": texts(egui),
    })
}

/// The search's mean time over the last second of the game. `None` before there has been one.
fn recent_search_ms(game: &Game) -> Option<f32> {
    let now = game.sandbox.now();
    let mut total = 0.0;
    for tick in now.checked_sub(TICKS_PER_SECOND)?..now {
        total += game.timeline.costs.get(tick)?.phases[Phase::Search];
    }
    Some(total / TICKS_PER_SECOND as f32)
}

/// Each text on the screen, with its centre in the page's pixels.
fn texts(egui: &egui::Context) -> Vec<serde_json::Value> {
    let mut texts = Vec::new();
    for ScreenText { text, rect, .. } in screen_text::collect(egui) {
        let centre = rect.center() / window::density();
        texts.push(serde_json::json!({ "text": text, "x": centre.x, "y": centre.y }));
    }
    texts
}
