//! Reads route queries, whether they were typed or saved by a spreadsheet.

use super::output::eprint;
use crate::content::{Cell, Problem, files::Place};
use crate::sim::Trip;

const COLUMNS: usize = 4;

pub fn read_queries(place: &Place) -> Result<Vec<Trip>, Problem> {
    let text = place.read_text()?;
    if text.trim().is_empty() {
        eprint(Problem::in_file(place, "the file is empty").warning());
    }
    let mut trips = Vec::new();
    for line in text.lines().map(str::trim) {
        let cells = split_cells(line);
        // Excel reads a line such as `sep=;` as the name of the delimiter.
        let names_delimiter = line.len() <= "sep=;".len() && line.starts_with("sep=");
        if cells.iter().all(String::is_empty) || is_comment(&cells) || names_delimiter {
            continue;
        }
        let Some(trip) = parse_trip(&cells) else {
            let problem = Problem::in_file(place, "expected four whole numbers: x0 y0 x1 y1");
            return Err(problem.at(&text, line));
        };
        trips.push(trip);
    }
    Ok(trips)
}

/// Each line has its own delimiter, because a typed file may mix them.
fn split_cells(line: &str) -> Vec<String> {
    // Blanks only separate cells that are quoted. Otherwise several of them count as one.
    let delimiters: &[u8] = if line.contains('"') { b";,\t " } else { b";," };
    let delimiter = delimiters.iter().find(|delimiter| line.as_bytes().contains(delimiter));
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(*delimiter.unwrap_or(&b','))
        .from_reader(line.as_bytes());
    let record = reader.records().next().and_then(Result::ok).unwrap_or_default();
    record.iter().map(|cell| cell.trim().to_owned()).collect()
}

/// A formula that failed, such as `#DIV/0!` or `#N/A`, starts like a comment too.
fn is_comment(cells: &[String]) -> bool {
    let Some(rest) = cells[0].strip_prefix('#') else { return false };
    let name = rest.split(char::is_whitespace).next().unwrap_or_default();
    let words: Vec<&str> = cells.iter().flat_map(|cell| cell.split_whitespace()).collect();
    let is_number = |word: &str| word.parse::<f64>().is_ok();

    // Each language has its own names for the failures, but all are in capitals.
    let is_capitals = !name.is_empty() && !name.contains(char::is_lowercase) && !is_number(name);
    let has_only_values = words.iter().all(|word| word.starts_with('#') || is_number(word));
    let is_row = words.len() == COLUMNS || name.contains(['!', '?', '/']);
    !(is_capitals && has_only_values && is_row)
}

fn parse_trip(cells: &[String]) -> Option<Trip> {
    // An empty cell must not let the next one take its place, so only the last ones are dropped.
    let filled = &cells[..=cells.iter().rposition(|cell| !cell.is_empty())?];
    let mut numbers = Vec::new();
    for cell in filled {
        if cells.len() >= COLUMNS {
            numbers.push(parse_coordinate(cell)?);
        } else {
            numbers.extend(parse_typed(cell)?);
        }
    }
    let [x0, y0, x1, y1] = numbers[..] else { return None };
    Some(Trip { from: Cell::new(x0, y0), to: Cell::new(x1, y1), range: Trip::ANYWHERE })
}

/// A typed line may have several numbers in a cell, as in `0,0; 4,2` or `0 0 4 2`.
fn parse_typed(cell: &str) -> Option<Vec<i16>> {
    let mut numbers = Vec::new();
    for part in cell.split(',') {
        if part.trim().is_empty() {
            return None;
        }
        for word in part.split_whitespace() {
            numbers.push(parse_coordinate(word)?);
        }
    }
    Some(numbers)
}

/// A number that is too large is clamped. Its cell is still outside the map, so it has no route.
fn parse_coordinate(word: &str) -> Option<i16> {
    let number: f64 = word.parse().ok()?;
    (number.fract() == 0.0).then_some(number as i16)
}
