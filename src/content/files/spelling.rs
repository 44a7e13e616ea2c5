//! One name may be spelt in several ways. Windows ignores upper and lower case, and macOS writes
//! `é` as an `e` and an accent.

use std::borrow::Cow;

/// The same for all spellings of a name.
pub fn loose_name(name: &str) -> String {
    composed(name).to_lowercase()
}

/// With each letter and its accents as one character, which is how keyboards type them.
pub fn composed(name: &str) -> Cow<'_, str> {
    if name.is_ascii() { name.into() } else { compose(name).into() }
}

#[cfg(not(target_arch = "wasm32"))]
fn compose(name: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfc(name).collect()
}

/// The browser has the tables for this, so the page need not bring its own.
#[cfg(target_arch = "wasm32")]
fn compose(name: &str) -> String {
    use sapp_jsutils::JsObject;
    #[link(wasm_import_module = "env")]
    unsafe extern "C" {
        /// From `web/throng.js`.
        safe fn throng_composed(name: JsObject) -> JsObject;
    }
    let mut composed = String::new();
    throng_composed(JsObject::string(name)).to_string(&mut composed);
    composed
}
