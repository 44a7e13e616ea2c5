//! A level's rows of characters, read through its legend into a map.

use super::schema::LevelFile;
use super::{Map, Paving, Problem, Spot, TileKind, library::Library, limits};
use std::collections::HashMap;

pub fn read_map(
    rows: &[String],
    file: &LevelFile,
    library: &Library,
    spot: &Spot,
) -> Option<(Map, Vec<Paving>)> {
    let written = &file.legend.0;
    let standard = [('.', "grass"), ('#', "wall")];
    let standard =
        standard.map(|(glyph, name)| (glyph, written.get(&glyph).map_or(name, String::as_str)));
    let others = written.iter().filter(|(glyph, _)| !".#".contains(**glyph));
    let entries: Vec<(char, &str)> =
        standard.into_iter().chain(others.map(|(&glyph, name)| (glyph, name.as_str()))).collect();
    if entries.len() > limits::LEGEND {
        spot.at("legend").error(format!("a legend may have at most {} entries", limits::LEGEND));
        return None;
    }
    let legend: Vec<Option<Paving>> = entries
        .iter()
        .map(|&(glyph, name)| paving(glyph, name, library, &spot.at("legend").at(glyph)))
        .collect();
    let indexes = entries.iter().map(|&(glyph, _)| glyph).zip(0..=u8::MAX).collect();
    let diagonal_cost = file
        .diagonal_cost
        .map_or(1.0 / 0.6, |cost| spot.at("diagonal_cost").number(cost, 1.0..=10.0));
    let (width, tiles) = read_rows(rows, &indexes, &spot.at("map"))?;
    let legend: Vec<Paving> = legend.into_iter().collect::<Option<_>>()?;
    let open =
        std::array::from_fn(|index| legend.get(index).is_some_and(|paving| !paving.tile.solid));
    Some((
        Map { width: width as i16, height: rows.len() as i16, diagonal_cost, tiles, open },
        legend,
    ))
}

/// Reads `"oak"` or `"oak on snow"`.
fn paving(glyph: char, written: &str, library: &Library, spot: &Spot) -> Option<Paving> {
    let find = |name: &str| {
        if !library.tiles.contains_key(name) {
            spot.unknown("tile", name, library.tiles.keys());
        }
        library.tiles.get(name).cloned().flatten()
    };
    let (name, on) =
        written.split_once(" on ").map_or((written, None), |(name, on)| (name, Some(on)));
    let tile = find(name)?;
    let ground =
        if tile.kind == TileKind::Ground { tile.clone() } else { find(on.unwrap_or(&tile.on))? };
    if ground.kind != TileKind::Ground || (tile.kind == TileKind::Ground && on.is_some()) {
        spot.error("only a wall or a prop can stand on something, and only on ground");
    } else if ".#".contains(glyph) && tile.solid != (glyph == '#') {
        spot.error("'.' must be a tile that can be walked on, and '#' a solid one");
    }
    Some(Paving { glyph, tile, ground })
}

fn read_rows(
    rows: &[String],
    indexes: &HashMap<char, u8>,
    spot: &Spot,
) -> Option<(usize, Vec<u8>)> {
    let width = rows.first().map_or(0, |row| cells(row, indexes).chars().count());
    if width == 0 || width.max(rows.len()) > limits::MAP_SIDE as usize {
        let (height, limit) = (rows.len(), limits::MAP_SIDE);
        spot.error(format!(
            "the map is {width}x{height}; each side must be from 1 to the limit of {limit}"
        ));
        return None;
    }
    // Nearly every map is ASCII, and a large one has millions of cells to look up.
    let ascii: [Option<u8>; 128] =
        std::array::from_fn(|code| indexes.get(&char::from(code as u8)).copied());
    let index = |glyph: char| {
        ascii.get(glyph as usize).copied().unwrap_or_else(|| indexes.get(&glyph).copied())
    };
    let mut tiles = Vec::new();
    let mut whole = true;
    for (y, row) in rows.iter().enumerate() {
        let (row, start) = (cells(row, indexes), tiles.len());
        tiles.extend(row.chars().map_while(index));
        let length = tiles.len() - start;
        if let Some(glyph) = row.chars().nth(length) {
            spot.report(|| unknown_glyph(glyph, length, &spot.at(y)));
            whole = false;
        } else if length != width {
            spot.at(y).error(format!(
                "rows of unequal length: this one has {length} cells, and the first has {width}"
            ));
            whole = false;
        }
    }
    whole.then_some((width, tiles))
}

/// A row without the stray spaces round it, unless the legend gives a space a meaning.
fn cells<'a>(row: &'a str, indexes: &HashMap<char, u8>) -> &'a str {
    if indexes.contains_key(&' ') { row } else { row.trim_end() }
}

fn unknown_glyph(glyph: char, x: usize, row: &Spot) -> Problem {
    row.problem(format!("{glyph:?}, at x = {x} in this row, is not in the legend"))
        .help(format!("use '.' or '#', or add {glyph:?} to `legend`"))
}
