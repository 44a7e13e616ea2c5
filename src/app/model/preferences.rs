//! The settings that outlast the program.

use super::view::INTERFACE_SCALES;
use super::{Storage, WindowState};
use crate::content::Problem;
use serde_json::{Map, Value};

const STORED_AS: &str = "settings";

impl WindowState {
    pub fn recall(&mut self, storage: &Storage) -> Result<(), Problem> {
        let stored = Value::Object(storage.read(STORED_AS)?);
        let number = |name: &str| stored[name].as_f64().map(|number| number as f32);
        self.muted = stored["muted"].as_bool().unwrap_or(self.muted);
        self.volume = number("volume").unwrap_or(self.volume).clamp(0.0, 1.0);
        let [least, most] = INTERFACE_SCALES;
        self.interface_scale =
            number("interface").unwrap_or(self.interface_scale).clamp(least, most);
        self.wants_calm = stored["reduce_flashing"].as_bool();
        Ok(())
    }

    /// Stores only what has changed, so that a flag such as `--mute` holds for one start alone.
    pub fn remember(&self, before: &Self, storage: &mut Storage) -> Result<(), Problem> {
        for (setting, old) in self.settings().into_iter().zip(before.settings()) {
            if setting != old {
                let (name, value) = setting;
                storage.update(STORED_AS, |stored: &mut Map<String, Value>| {
                    stored.insert(name.to_owned(), value);
                })?;
            }
        }
        Ok(())
    }

    fn settings(&self) -> [(&'static str, Value); 4] {
        [
            ("muted", self.muted.into()),
            ("volume", self.volume.into()),
            ("interface", self.interface_scale.into()),
            ("reduce_flashing", self.wants_calm.into()),
        ]
    }
}
