//! The custom types of a Tiled project. A map stores only the values that differ from the defaults
//! of a class, and may store only the number of an enum's value.

use super::schema::{TiledProperties, TiledValue};
use crate::content::Problem;
use crate::content::files::{Place, has_extension};
use crate::import::ImportNotes;
use crate::import::description::Properties;
use crate::import::source_file::SourceFile;
use serde::Deserialize;
use std::collections::HashMap;
use std::rc::Rc;

/// The projects that have been found, by the folders of their maps. A folder may have thousands.
#[derive(Default)]
pub struct TiledProjects(HashMap<Place, Rc<ProjectTypes>>);

/// By their names.
#[derive(Default)]
pub struct ProjectTypes(HashMap<String, PropertyType>);

#[derive(Deserialize)]
struct TiledProject {
    #[serde(default, rename = "propertyTypes")]
    types: Vec<PropertyType>,
}

/// A class has members, and an enum has values.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct PropertyType {
    name: String,
    members: TiledProperties,
    values: Vec<String>,
    values_as_flags: bool,
}

impl TiledProjects {
    /// The types of the nearest project: in the map's folder, or in one above it.
    pub fn around(
        &mut self,
        map: &Place,
        notes: &mut ImportNotes,
    ) -> Result<Rc<ProjectTypes>, Problem> {
        let folder = map.resolved().folder();
        if !self.0.contains_key(&folder) {
            let types = match nearest_project(&folder) {
                Some(project) => ProjectTypes::read(&project, notes)?,
                None => ProjectTypes::default(),
            };
            self.0.insert(folder.clone(), Rc::new(types));
        }
        Ok(self.0[&folder].clone())
    }
}

impl ProjectTypes {
    fn read(place: &Place, notes: &mut ImportNotes) -> Result<Self, Problem> {
        let project: TiledProject = SourceFile::read(place)?.parse_json("Tiled project")?;
        if !project.types.is_empty() {
            notes.add("classes and enums come from", place);
        }
        Ok(Self(project.types.into_iter().map(|it| (it.name.clone(), it)).collect()))
    }

    /// The given properties as text, together with the defaults of `class` for all others.
    pub fn resolve(&self, class: &str, given: &TiledProperties) -> Properties {
        let defaults = self.0.get(class).into_iter().flat_map(|class| &class.members.0);
        defaults.chain(&given.0).map(|(name, value)| (name.clone(), self.text_of(value))).collect()
    }

    fn text_of(&self, value: &TiledValue) -> String {
        match value {
            TiledValue::Text(text) => text.clone(),
            TiledValue::Numbered { enum_name, number } => {
                let name = self.0.get(enum_name).and_then(|known| known.name_of(*number));
                // The number alone would look like a count, or like true or false.
                name.unwrap_or_else(|| format!("{enum_name} {number}"))
            }
        }
    }
}

impl PropertyType {
    /// As Tiled writes the value of an enum that is saved as text.
    fn name_of(&self, number: u32) -> Option<String> {
        if !self.values_as_flags {
            return self.values.get(number as usize).cloned();
        }
        let mut names = Vec::new();
        for (bit, name) in (0..u32::BITS).zip(&self.values) {
            if number & (1 << bit) != 0 {
                names.push(name.as_str());
            }
        }
        Some(names.join(","))
    }
}

fn nearest_project(folder: &Place) -> Option<Place> {
    let is_project =
        |file: &Place| has_extension(file.path(), "tiled-project") && !file.stem().starts_with('.');
    let mut folders = folder.path().ancestors();
    folders.find_map(|folder| Place::Disk(folder.to_owned()).files().into_iter().find(is_project))
}
