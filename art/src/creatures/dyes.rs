//! What colour each character of a drawing stands for.

use crate::palette::*;

/// The ramps that a creature chooses for itself: `1234` (coat), `5678` (trim) and `abcd` (skin).
pub type Dyes = [Ramp; 3];

/// What `_` paints: a gap too narrow to survive the outline, cut out once that is drawn.
pub const HOLE: Colour = [255, 0, 255, 255];

const DYED: [&str; 3] = ["1234", "5678", "abcd"];

/// Each ramp's name, and the characters, darkest first, that always mean it. `#` is ink.
const RAMPS: [(&str, &str, Ramp); 17] = [
    ("gold", "efgh", GOLD),
    ("wood", "ijkl", WOOD),
    ("stone", "mnop", STONE),
    ("red", "qrst", RED),
    ("snow", "uvwx", SNOW),
    ("bone", "ABCD", BONE),
    ("night", "EFGH", NIGHT),
    ("water", "IJKL", WATER),
    ("rose", "MNOP", ROSE),
    ("fire", "QRST", FIRE),
    ("teal", "UVWX", TEAL),
    ("sand", "", SAND),
    ("skin", "", SKIN),
    ("grass", "", GRASS),
    ("pine", "", PINE),
    ("blue", "", BLUE),
    ("plum", "", PLUM),
];

pub fn ramp(name: &str) -> Ramp {
    let found = RAMPS.iter().find(|ramp| ramp.0 == name);
    found.unwrap_or_else(|| panic!("no ramp is named {name}")).2
}

pub fn colour(symbol: u8, dyes: &Dyes) -> Colour {
    let symbol = char::from(symbol);
    let fixed = RAMPS.iter().map(|(_, symbols, ramp)| (*symbols, ramp));
    let mut ramps = DYED.into_iter().zip(dyes).chain(fixed);
    let shade = ramps.find_map(|(symbols, ramp)| Some(ramp[symbols.find(symbol)?]));
    match symbol {
        '#' => INK,
        '_' => HOLE,
        _ => shade.unwrap_or_else(|| panic!("{symbol} is no colour")),
    }
}

/// The colour `steps` further down its ramp, or ink if it is the darkest already.
pub fn darker(colour: Colour, steps: usize) -> Colour {
    let lower = RAMPS.iter().find_map(|(_, _, ramp)| {
        let shade = ramp.iter().position(|&other| other == colour)?;
        (shade > 0).then(|| ramp[shade.saturating_sub(steps)])
    });
    lower.unwrap_or(INK)
}
