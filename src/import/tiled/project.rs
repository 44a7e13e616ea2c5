//! The classes of a Tiled project. A map stores only the values that differ from their defaults.

use super::schema::TiledProperties;
use crate::content::Problem;
use crate::content::files::{Place, has_extension};
use crate::import::ImportNotes;
use crate::import::description::Properties;
use crate::import::source_file::SourceFile;
use serde::Deserialize;
use std::collections::HashMap;

#[derive(Default)]
pub struct ProjectClasses {
    defaults_by_class: HashMap<String, Properties>,
}

#[derive(Deserialize)]
struct TiledProject {
    #[serde(default, rename = "propertyTypes")]
    types: Vec<PropertyType>,
}

#[derive(Deserialize)]
struct PropertyType {
    name: String,
    #[serde(default)]
    members: TiledProperties,
}

impl ProjectClasses {
    /// Those of the nearest project: in the map's folder, or in one above it.
    pub fn around(map: &Place, notes: &mut ImportNotes) -> Result<Self, Problem> {
        let mut classes = Self::default();
        let Some(place) = nearest_project(map) else { return Ok(classes) };
        let project: TiledProject = SourceFile::read(&place)?.parse_json("Tiled project")?;
        for PropertyType { name, members } in project.types {
            if !members.0.is_empty() {
                notes.add("the defaults of classes come from", &place);
                classes.defaults_by_class.insert(name, members.0);
            }
        }
        Ok(classes)
    }

    /// The properties, together with the defaults of `class` for those that are not given.
    pub fn with_defaults(&self, class: &str, given: &Properties) -> Properties {
        let mut properties = self.defaults_by_class.get(class).cloned().unwrap_or_default();
        properties.extend(given.clone());
        properties
    }
}

fn nearest_project(map: &Place) -> Option<Place> {
    let is_project =
        |file: &Place| has_extension(file.path(), "tiled-project") && !file.stem().starts_with('.');
    let map = map.resolved();
    let mut folders = map.path().ancestors().skip(1);
    folders.find_map(|folder| Place::Disk(folder.to_owned()).files().into_iter().find(is_project))
}
