//! Orders as bytes. The stage that decides writes them; the stage that acts reads nothing else.

use super::Id;
use crate::content::{Cell, Facing, Point, Tick};

/// How a packet gets from bytes to something that can be acted on.
pub trait Packets {
    /// Decodes the next packet, which is good until the next call.
    fn decode(&mut self, reader: &mut Reader) -> Result<&Packet, Malformed>;
}

/// On the wire: one byte for the kind, then the fields in order, little-endian. Text has a length
/// byte before it, and an optional field a byte that says whether it follows.
#[derive(Clone, Debug, PartialEq)]
pub enum Packet<Text = String> {
    /// Only the endpoints: the receiver finds the route.
    Move {
        mob: Id,
        from: Cell,
        to: Cell,
        start: Tick,
    },
    Stop {
        mob: Id,
        facing: Option<Facing>,
    },
    Attack {
        mob: Id,
        target: Id,
        damage: f32,
    },
    Say {
        mob: Id,
        text: Text,
    },
    Spawn {
        nest: u32,
        at: Point,
        facing: Facing,
        species: Text,
    },
    Revive {
        mob: Id,
        at: Point,
        facing: Facing,
    },
    Vanish {
        mob: Id,
    },
}

#[derive(Debug, PartialEq)]
pub struct Malformed;

impl<Text: AsRef<str>> Packet<Text> {
    pub fn write(&self, out: &mut Vec<u8>) {
        let out = Writer(out);
        match self {
            Self::Move { mob, from, to, start } => {
                out.byte(0).word(mob.0).cell(*from).cell(*to).word(*start)
            }
            Self::Stop { mob, facing: None } => out.byte(1).word(mob.0).byte(0),
            Self::Stop { mob, facing: Some(facing) } => {
                out.byte(1).word(mob.0).byte(1).byte(*facing as u8)
            }
            Self::Attack { mob, target, damage } => {
                out.byte(2).word(mob.0).word(target.0).word(damage.to_bits())
            }
            Self::Say { mob, text } => out.byte(3).word(mob.0).text(text.as_ref()),
            Self::Spawn { nest, at, facing, species } => {
                out.byte(4).word(*nest).point(*at).byte(*facing as u8).text(species.as_ref())
            }
            Self::Revive { mob, at, facing } => {
                out.byte(5).word(mob.0).point(*at).byte(*facing as u8)
            }
            Self::Vanish { mob } => out.byte(6).word(mob.0),
        };
    }
}

impl Packet {
    pub const KINDS: u8 = 7;

    /// An empty packet of this kind, whose text has room for `text_bytes`.
    pub fn blank(kind: u8, text_bytes: usize) -> Result<Self, Malformed> {
        let (mob, cell, at, facing) = Default::default();
        Ok(match kind {
            0 => Self::Move { mob, from: cell, to: cell, start: 0 },
            1 => Self::Stop { mob, facing: None },
            2 => Self::Attack { mob, target: mob, damage: 0.0 },
            3 => Self::Say { mob, text: String::with_capacity(text_bytes) },
            4 => Self::Spawn { nest: 0, at, facing, species: String::with_capacity(text_bytes) },
            5 => Self::Revive { mob, at, facing },
            6 => Self::Vanish { mob },
            _ => return Err(Malformed),
        })
    }

    /// Overwrites every field. No pattern has a `..`, so the compiler warns of one left stale.
    pub fn read(&mut self, from: &mut Reader) -> Result<(), Malformed> {
        match self {
            Self::Move { mob, from: here, to, start } => {
                (*mob, *here, *to, *start) = (from.id()?, from.cell()?, from.cell()?, from.word()?);
            }
            Self::Stop { mob, facing } => {
                *mob = from.id()?;
                *facing = if from.byte()? == 0 { None } else { Some(from.facing()?) };
            }
            Self::Attack { mob, target, damage } => {
                (*mob, *target, *damage) = (from.id()?, from.id()?, from.number()?);
            }
            Self::Say { mob, text } => {
                *mob = from.id()?;
                from.text()?.clone_into(text);
            }
            Self::Spawn { nest, at, facing, species } => {
                (*nest, *at, *facing) = (from.word()?, from.point()?, from.facing()?);
                from.text()?.clone_into(species);
            }
            Self::Revive { mob, at, facing } => {
                (*mob, *at, *facing) = (from.id()?, from.point()?, from.facing()?);
            }
            Self::Vanish { mob } => *mob = from.id()?,
        }
        Ok(())
    }
}

struct Writer<'a>(&'a mut Vec<u8>);

impl Writer<'_> {
    fn bytes(self, bytes: &[u8]) -> Self {
        self.0.extend_from_slice(bytes);
        self
    }

    fn byte(self, byte: u8) -> Self {
        self.bytes(&[byte])
    }

    fn word(self, word: u32) -> Self {
        self.bytes(&word.to_le_bytes())
    }

    fn cell(self, cell: Cell) -> Self {
        self.bytes(&cell.x.to_le_bytes()).bytes(&cell.y.to_le_bytes())
    }

    fn point(self, point: Point) -> Self {
        self.word(point.x.to_bits()).word(point.y.to_bits())
    }

    /// Content is checked at load to be short enough.
    fn text(self, text: &str) -> Self {
        self.byte(text.len() as u8).bytes(text.as_bytes())
    }
}

/// The bytes that are still to be read.
pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    fn take<const N: usize>(&mut self) -> Result<[u8; N], Malformed> {
        let (taken, rest) = self.0.split_first_chunk().ok_or(Malformed)?;
        self.0 = rest;
        Ok(*taken)
    }

    pub fn byte(&mut self) -> Result<u8, Malformed> {
        self.take().map(u8::from_le_bytes)
    }

    fn word(&mut self) -> Result<u32, Malformed> {
        self.take().map(u32::from_le_bytes)
    }

    fn id(&mut self) -> Result<Id, Malformed> {
        self.word().map(Id)
    }

    fn number(&mut self) -> Result<f32, Malformed> {
        Some(f32::from_bits(self.word()?)).filter(|number| number.is_finite()).ok_or(Malformed)
    }

    fn cell(&mut self) -> Result<Cell, Malformed> {
        Ok(Cell::new(i16::from_le_bytes(self.take()?), i16::from_le_bytes(self.take()?)))
    }

    fn point(&mut self) -> Result<Point, Malformed> {
        Ok(Point::new(self.number()?, self.number()?))
    }

    fn facing(&mut self) -> Result<Facing, Malformed> {
        Facing::ALL.get(usize::from(self.byte()?)).copied().ok_or(Malformed)
    }

    fn text(&mut self) -> Result<&'a str, Malformed> {
        let length = usize::from(self.byte()?);
        str::from_utf8(self.0.split_off(..length).ok_or(Malformed)?).map_err(|_| Malformed)
    }
}
