//! Reads a `.world` file, which lists Tiled maps and says where each one lies.

use crate::content::files::{self, Place};
use crate::content::{Point, Problem};
use crate::import::ImportNotes;
use crate::import::description::WorldPosition;
use crate::import::source_file::{Bounded, SourceFile};
use regex_lite::Regex;
use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default)]
struct TiledWorld {
    maps: Vec<ListedMap>,
    patterns: Vec<MapPattern>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a map")]
struct ListedMap {
    file_name: String,
    #[serde(default)]
    x: Bounded,
    #[serde(default)]
    y: Bounded,
}

/// Stands for each file beside the world whose name matches. Two numbers in the name place it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a pattern")]
struct MapPattern {
    regexp: String,
    multiplier_x: Option<Bounded>,
    multiplier_y: Option<Bounded>,
    #[serde(default)]
    offset_x: Bounded,
    #[serde(default)]
    offset_y: Bounded,
}

pub fn maps_of_world(
    file: &SourceFile,
    notes: &mut ImportNotes,
) -> Result<Vec<(Place, WorldPosition)>, Problem> {
    let world: TiledWorld = file.parse_json("Tiled world")?;
    let position = |corner| WorldPosition { world: file.place.to_string(), corner };
    let mut maps = Vec::new();
    for map in &world.maps {
        let place = file.place.sibling(&map.file_name);
        if files::is_file(place.path()) {
            maps.push((place, position(Point::new(map.x.0, map.y.0))));
        } else {
            // Tiled opens such a world too.
            notes.add("maps that a world lists, but that do not exist", &place);
        }
    }
    let neighbours = file.place.folder().files();
    for pattern in &world.patterns {
        let regex = Regex::new(&pattern.regexp)
            .map_err(|error| file.problem(format!("the pattern {:?}: {error}", pattern.regexp)))?;
        for place in &neighbours {
            if let Some(corner) = pattern.corner_of(&regex, &place.file_name()) {
                maps.push((place.clone(), position(corner)));
            }
        }
    }
    if maps.is_empty() {
        return Err(match world.maps.first() {
            Some(map) => {
                let place = file.place.sibling(&map.file_name);
                file.problem(format!("there is no file {place}, nor any other of its maps"))
            }
            None => file.problem("this world has no maps"),
        });
    }
    Ok(maps)
}

impl MapPattern {
    fn corner_of(&self, regex: &Regex, file_name: &str) -> Option<Point> {
        let groups = regex.captures(file_name)?;
        let coordinate = |group, multiplier: Option<Bounded>, offset: Bounded| {
            let number: i16 = groups.get(group)?.as_str().parse().ok()?;
            Some(f32::from(number) * multiplier.map_or(1.0, |factor| factor.0) + offset.0)
        };
        let x = coordinate(1, self.multiplier_x, self.offset_x)?;
        let y = coordinate(2, self.multiplier_y, self.offset_y)?;
        Some(Point::new(x, y))
    }
}
