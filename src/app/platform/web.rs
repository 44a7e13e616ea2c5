//! The page around the game, in a browser. `web/throng.js` is the other half.

use sapp_jsutils::JsObject;
use std::collections::BTreeMap;
use std::fmt::Display;

// The page takes over the objects that it is given.
#[link(wasm_import_module = "env")]
unsafe extern "C" {
    safe fn throng_parameters() -> JsObject;
    safe fn throng_show_lesson_in_address(query: JsObject);
    safe fn throng_copy_link(query: JsObject);
    safe fn throng_has_just_copied() -> bool;
    safe fn throng_renderer() -> JsObject;
    safe fn throng_pixel_ratio() -> f32;
    safe fn throng_is_touch_screen() -> bool;
    safe fn throng_is_full_screen() -> bool;
    safe fn throng_typed_characters() -> JsObject;
    safe fn throng_tell(message: JsObject);
    safe fn throng_pick_files();
    safe fn throng_next_file() -> JsObject;
    safe fn throng_has_storage() -> bool;
    safe fn throng_stored(name: JsObject) -> JsObject;
    safe fn throng_store(name: JsObject, json: JsObject);
    safe fn throng_ask_before_leaving(must_ask: bool);
    safe fn throng_prefers_reduced_motion() -> bool;
    safe fn throng_ask_for_name(name: JsObject);
    safe fn throng_typed_name() -> JsObject;
    safe fn throng_is_asked() -> bool;
    safe fn throng_answer(json: JsObject);
}

/// A file that was dropped on the page, or picked.
pub struct GivenFile {
    pub name: String,
    /// `None` if the browser could not read it, as with a folder.
    pub bytes: Option<Vec<u8>>,
}

/// The name and the value of each parameter of the link.
pub fn parameters() -> Vec<(String, String)> {
    serde_json::from_str(&text(throng_parameters())).expect("the page sends pairs of strings")
}

/// Changes the address without a reload. An empty query takes the lesson out of it.
pub fn show_lesson_in_address(query: &str) {
    throng_show_lesson_in_address(JsObject::string(query));
}

/// If the browser refuses its clipboard, the page shows the link to be copied by hand.
pub fn copy_link(query: &str) {
    throng_copy_link(JsObject::string(query));
}

/// True once for each link that has reached the clipboard.
pub fn has_just_copied() -> bool {
    throng_has_just_copied()
}

/// WebGL's own name for the renderer is the same on every machine.
pub fn renderer() -> String {
    text(throng_renderer())
}

/// miniquad asks only once, but a zoom or another screen changes it.
pub fn density() -> f32 {
    throng_pixel_ratio()
}

pub fn is_touch_screen() -> bool {
    throng_is_touch_screen()
}

pub fn is_full_screen() -> bool {
    throng_is_full_screen()
}

/// What each key types, by the browser's name for its place, as far as the page knows.
pub fn typed_characters() -> BTreeMap<String, char> {
    serde_json::from_str(&text(throng_typed_characters())).unwrap_or_default()
}

/// Opens the browser's file picker. What the user picks comes from [`next_file`].
pub fn pick_files() {
    throng_pick_files();
}

/// Files that were given together all arrive in the same frame.
pub fn next_file() -> Option<GivenFile> {
    let file = throng_next_file();
    if file.is_undefined() {
        return None;
    }
    let bytes = file.have_field("bytes").then(|| {
        let mut bytes = Vec::new();
        file.field("bytes").to_byte_buffer(&mut bytes);
        bytes
    });
    Some(GivenFile { name: text(file.field("name")), bytes })
}

/// A browser may refuse a page its storage.
pub fn has_storage() -> bool {
    throng_has_storage()
}

/// What [`store`] was last given, on this or an earlier visit.
pub fn stored(name: &str) -> Option<String> {
    Some(text(throng_stored(JsObject::string(name)))).filter(|json| !json.is_empty())
}

pub fn store(name: &str, json: &str) {
    throng_store(JsObject::string(name), JsObject::string(json));
}

/// Whether the browser asks before it reloads or closes the page.
pub fn ask_before_leaving(must_ask: bool) {
    throng_ask_before_leaving(must_ask);
}

pub fn prefers_reduced_motion() -> bool {
    throng_prefers_reduced_motion()
}

/// A phone opens its keyboard only for the browser's own fields. [`typed_name`] has the answer.
pub fn ask_for_name(name: &str) {
    throng_ask_for_name(JsObject::string(name));
}

pub fn typed_name() -> Option<String> {
    Some(text(throng_typed_name())).filter(|name| !name.is_empty())
}

/// Says why the game is over. The message takes its place on the page.
pub fn tell(message: impl Display) {
    throng_tell(JsObject::string(&message.to_string()));
}

/// A panic cannot be caught here, so only the hook can report it.
pub fn show_panics() {
    std::panic::set_hook(Box::new(|panic| tell(format_args!("error: Throng {panic}"))));
}

/// Answers `throng.status()`, if the page has called it since the last frame.
pub fn answer(status: impl FnOnce() -> serde_json::Value) {
    if throng_is_asked() {
        throng_answer(JsObject::string(&status().to_string()));
    }
}

fn text(object: JsObject) -> String {
    let mut text = String::new();
    object.to_string(&mut text);
    text
}
