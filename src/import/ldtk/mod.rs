//! Reads the projects of the LDtk editor.

mod level;
mod schema;
mod tiles;
mod walls;

use super::ImportNotes;
use super::description::{MapDescription, WorldPosition};
use super::source_file::{Bounded, SourceFile};
use crate::content::{Point, Problem, limits};
use level::ProjectContext;
use schema::{LdtkLevel, LdtkProject, LdtkWorld};
use std::collections::HashMap;
use walls::WallValues;

const DEFAULT_GRID_SIZE: Bounded = Bounded(16.0);

/// A level, with the name that it gets in the pack.
struct NamedLevel<'a> {
    name: String,
    level: &'a LdtkLevel,
    world: &'a LdtkWorld,
}

/// `walls` has the words of `--walls`.
pub fn read_project(
    file: &SourceFile,
    walls: Option<&[String]>,
    notes: &mut ImportNotes,
) -> Result<Vec<MapDescription>, Problem> {
    let LdtkProject { defs, default_grid_size, levels, world_layout, mut worlds } =
        file.parse_json("LDtk project")?;
    worlds.push(LdtkWorld { identifier: String::new(), levels, world_layout });
    let levels = named_levels(&worlds);
    if levels.is_empty() {
        return Err(file.problem("this project has no levels"));
    }
    let project = ProjectContext {
        file: &file.place,
        definitions: &defs,
        default_grid_size: default_grid_size.unwrap_or(DEFAULT_GRID_SIZE),
        walls: WallValues::new(&defs.layers, walls, notes).map_err(|cause| file.problem(cause))?,
        names_by_iid: levels.iter().map(|it| (it.level.iid.as_str(), it.name.as_str())).collect(),
    };

    for tileset in defs.tilesets.iter().filter(|tileset| !tileset.custom_data.is_empty()) {
        notes.add("tilesets whose custom data means nothing here", &tileset.identifier);
    }

    let mut maps = Vec::new();
    let mut cells = 0;
    for named in &levels {
        notes.begin_level(&named.name);
        let map = named.describe(file, &project, notes)?;
        // A few bytes can claim a huge level, so all levels share the limit of one map.
        cells += (map.width * map.height) as u64;
        if cells > limits::LAYER_CELLS {
            let limit = limits::LAYER_CELLS;
            return Err(file
                .problem(format!("the levels have more than the limit of {limit} cells in all")));
        }
        maps.push(map);
    }
    Ok(maps)
}

/// A name that several worlds use gets the name of its world in front.
fn named_levels(worlds: &[LdtkWorld]) -> Vec<NamedLevel<'_>> {
    let mut uses: HashMap<&str, usize> = HashMap::new();
    for level in worlds.iter().flat_map(|world| &world.levels) {
        *uses.entry(&level.identifier).or_default() += 1;
    }
    let mut levels = Vec::new();
    for world in worlds {
        for level in &world.levels {
            let mut name = level.identifier.clone();
            if uses[name.as_str()] > 1 {
                name = format!("{}_{name}", world.identifier);
            }
            levels.push(NamedLevel { name, level, world });
        }
    }
    levels
}

impl NamedLevel<'_> {
    fn describe(
        &self,
        file: &SourceFile,
        project: &ProjectContext,
        notes: &mut ImportNotes,
    ) -> Result<MapDescription, Problem> {
        let problem = |cause| file.problem(format!("the level {:?}: {cause}", self.name));
        let mut separate = None;
        if let (None, Some(path)) = (&self.level.layer_instances, &self.level.external_rel_path) {
            separate = Some(file.read_beside(path, None)?.parse_json("LDtk level")?);
        }
        let level = separate.as_ref().unwrap_or(self.level);
        let mut map = level::describe(level, &self.name, project, notes).map_err(problem)?;
        map.world_position = self.world_position(file);
        Ok(map)
    }

    /// The levels of a linear layout are only a list, and have no positions.
    fn world_position(&self, file: &SourceFile) -> Option<WorldPosition> {
        let Self { level, world, .. } = self;
        let is_spatial = matches!(world.world_layout.as_deref(), Some("Free" | "GridVania"));
        is_spatial.then(|| WorldPosition {
            world: format!("{} {} {}", file.place, world.identifier, level.world_depth),
            corner: Point::new(level.world_x.0, level.world_y.0),
        })
    }
}
