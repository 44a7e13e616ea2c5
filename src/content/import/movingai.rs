//! The maps of the Moving AI pathfinding benchmarks: a short header, then a character a cell.

use crate::content::schema::{LevelFile, Number, Table};
use crate::content::{Problem, files::Place, limits};

pub fn read(place: &Place, text: &str) -> Result<LevelFile, Problem> {
    let wrong = |culprit: &str, message: String| Problem::in_file(place, message).at(text, culprit);
    let end = &text[text.len()..];
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let (mut width, mut height) = (None, None);
    let (width, height) = loop {
        let line = lines.next().unwrap_or(end);
        let side = |size: &str| {
            let size =
                size.parse().ok().filter(|size| (1..=limits::MAP_SIDE as usize).contains(size));
            size.ok_or_else(|| {
                wrong(line, format!("a side must be from 1 to the limit of {}", limits::MAP_SIDE))
            })
        };
        match (&line.to_lowercase().split_whitespace().collect::<Vec<_>>()[..], width.zip(height)) {
            (["type", "octile"], _) => {}
            (["width", size], _) if width.is_none() => width = Some(side(size)?),
            (["height", size], _) if height.is_none() => height = Some(side(size)?),
            (["map"], Some(size)) => break size,
            _ => {
                return Err(wrong(
                    line,
                    "a Moving AI map starts with `type octile`, `height N`, `width N` and `map`"
                        .to_owned(),
                ));
            }
        }
    };
    let mut map = Vec::new();
    for line in lines {
        let cell = |(at, glyph): (usize, char)| match glyph {
            '.' | 'G' => Ok('.'),
            '@' | 'O' => Ok('#'),
            'S' | 'T' | 'W' => Ok(glyph),
            _ => Err(wrong(
                &line[at..at + glyph.len_utf8()],
                format!("{glyph:?} is not a Moving AI terrain"),
            )),
        };
        let row: String = line.char_indices().map(cell).collect::<Result<_, _>>()?;
        if row.len() != width {
            return Err(wrong(
                line,
                format!("this row has {} cells, and the header says {width}", row.len()),
            ));
        } else if map.len() == height {
            return Err(wrong(line, format!("there are more rows than the header's {height}")));
        }
        map.push(row);
    }
    if map.len() < height {
        return Err(wrong(
            end,
            format!("there are {} rows, and the header says {height}", map.len()),
        ));
    }
    let legend = [('S', "dirt"), ('T', "bush"), ('W', "water")]
        .map(|(glyph, tile)| (glyph, tile.to_owned()));
    Ok(LevelFile {
        version: Some(Number(limits::VERSION.into())),
        diagonal_cost: Some(Number(std::f64::consts::SQRT_2)),
        legend: Table(legend.into()),
        map,
        ..LevelFile::default()
    })
}
