//! Reads the maps of the Moving AI pathfinding benchmarks.
//!
//! Such a map has a short header, and then one character for each cell.

use crate::content::files::Place;
use crate::content::schema::{LevelFile, Number, Table};
use crate::content::{Problem, limits};

/// The terrains that keep their character in the level, and the tile that each one becomes.
const LEGEND: [(char, &str); 3] = [('S', "dirt"), ('T', "bush"), ('W', "water")];

struct MapHeader {
    width: usize,
    height: usize,
}

/// A map's text and where it comes from, so that an error can point into it.
struct MovingAiFile<'a> {
    place: &'a Place,
    text: &'a str,
}

pub fn read(place: &Place, text: &str) -> Result<LevelFile, Problem> {
    let file = MovingAiFile { place, text };
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let header = file.read_header(&mut lines)?;
    let map = file.read_rows(lines, &header)?;
    let legend = LEGEND.iter().map(|&(glyph, tile)| (glyph, tile.to_owned())).collect();
    Ok(LevelFile {
        version: Some(Number(limits::VERSION.into())),
        diagonal_cost: Some(Number(std::f64::consts::SQRT_2)),
        legend: Table(legend),
        map,
        ..LevelFile::default()
    })
}

impl<'a> MovingAiFile<'a> {
    /// Takes lines up to and including the one that says `map`.
    fn read_header(&self, lines: impl Iterator<Item = &'a str>) -> Result<MapHeader, Problem> {
        let mut width = None;
        let mut height = None;
        for line in lines {
            let lowercase = line.to_lowercase();
            let words: Vec<&str> = lowercase.split_whitespace().collect();
            match words[..] {
                ["type", "octile"] => {}
                ["width", size] if width.is_none() => width = Some(self.read_side(size, line)?),
                ["height", size] if height.is_none() => height = Some(self.read_side(size, line)?),
                ["map"] => {
                    let width = width.ok_or_else(|| self.bad_header(line))?;
                    let height = height.ok_or_else(|| self.bad_header(line))?;
                    return Ok(MapHeader { width, height });
                }
                _ => return Err(self.bad_header(line)),
            }
        }
        Err(self.bad_header(self.end()))
    }

    fn read_side(&self, word: &str, line: &str) -> Result<usize, Problem> {
        let limit = limits::MAP_SIDE as usize;
        match word.parse() {
            Ok(side) if (1..=limit).contains(&side) => Ok(side),
            _ => Err(self.problem(line, format!("a side must be from 1 to the limit of {limit}"))),
        }
    }

    fn read_rows(
        &self,
        lines: impl Iterator<Item = &'a str>,
        header: &MapHeader,
    ) -> Result<Vec<String>, Problem> {
        let MapHeader { width, height } = *header;
        let mut rows = Vec::new();
        for line in lines {
            let row = self.read_row(line)?;
            if row.len() != width {
                let cause =
                    format!("this row has {} cells, and the header says {width}", row.len());
                return Err(self.problem(line, cause));
            }
            if rows.len() == height {
                let cause = format!("there are more rows than the header's {height}");
                return Err(self.problem(line, cause));
            }
            rows.push(row);
        }
        if rows.len() < height {
            let cause = format!("there are {} rows, and the header says {height}", rows.len());
            return Err(self.problem(self.end(), cause));
        }
        Ok(rows)
    }

    fn read_row(&self, line: &str) -> Result<String, Problem> {
        let mut row = String::new();
        for (index, terrain) in line.char_indices() {
            let Some(glyph) = glyph_of(terrain) else {
                let part = &line[index..index + terrain.len_utf8()];
                return Err(self.problem(part, format!("{terrain:?} is not a Moving AI terrain")));
            };
            row.push(glyph);
        }
        Ok(row)
    }

    fn bad_header(&self, line: &str) -> Problem {
        let cause = "a Moving AI map starts with `type octile`, `height N`, `width N` and `map`";
        self.problem(line, cause.to_owned())
    }

    /// `part` must be a slice of the file's text, because its address gives the line and column.
    fn problem(&self, part: &str, cause: String) -> Problem {
        Problem::in_file(self.place, cause).at(self.text, part)
    }

    /// The empty slice at the end of the text, for an error about something that is missing.
    fn end(&self) -> &str {
        &self.text[self.text.len()..]
    }
}

/// The level's character for a Moving AI terrain.
fn glyph_of(terrain: char) -> Option<char> {
    match terrain {
        '.' | 'G' => Some('.'),
        '@' | 'O' => Some('#'),
        'S' | 'T' | 'W' => Some(terrain),
        _ => None,
    }
}
