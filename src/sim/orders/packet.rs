//! Orders as bytes. The stage that decides writes them; the stage that acts reads nothing else.

use super::wire::{Reader, Writer};
use crate::content::{Cell, Facing, Point, Tick};
use crate::sim::Id;
use enum_map::Enum;
use strum::{Display, EnumCount, EnumIter, FromRepr};

/// How a packet gets from bytes to something that can be acted on.
pub trait Packets {
    /// Decodes the next packet, which is valid until the next call.
    fn decode(&mut self, reader: &mut Reader) -> Result<&Packet, Malformed>;
}

/// One order. As bytes, it is its [`PacketKind`] and then its fields in order.
///
/// The sender uses `&str` for `Text`, so that writing a packet allocates nothing.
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
        spawner: u32,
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

/// The first byte of a packet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, Enum, EnumCount, EnumIter, FromRepr)]
#[repr(u8)]
pub enum PacketKind {
    Move = 0,
    Stop = 1,
    Attack = 2,
    Say = 3,
    Spawn = 4,
    Revive = 5,
    Vanish = 6,
}

/// The bytes are not a packet.
#[derive(Debug, PartialEq)]
pub struct Malformed;

impl<Text: AsRef<str>> Packet<Text> {
    pub fn kind(&self) -> PacketKind {
        match self {
            Self::Move { .. } => PacketKind::Move,
            Self::Stop { .. } => PacketKind::Stop,
            Self::Attack { .. } => PacketKind::Attack,
            Self::Say { .. } => PacketKind::Say,
            Self::Spawn { .. } => PacketKind::Spawn,
            Self::Revive { .. } => PacketKind::Revive,
            Self::Vanish { .. } => PacketKind::Vanish,
        }
    }

    /// Appends the packet to `bytes`.
    pub fn write(&self, bytes: &mut Vec<u8>) {
        let mut writer = Writer(bytes);
        writer.kind(self.kind());
        match self {
            Self::Move { mob, from, to, start } => {
                writer.id(*mob);
                writer.cell(*from);
                writer.cell(*to);
                writer.integer(*start);
            }
            Self::Stop { mob, facing } => {
                writer.id(*mob);
                writer.optional_facing(*facing);
            }
            Self::Attack { mob, target, damage } => {
                writer.id(*mob);
                writer.id(*target);
                writer.float(*damage);
            }
            Self::Say { mob, text } => {
                writer.id(*mob);
                writer.text(text.as_ref());
            }
            Self::Spawn { spawner, at, facing, species } => {
                writer.integer(*spawner);
                writer.point(*at);
                writer.facing(*facing);
                writer.text(species.as_ref());
            }
            Self::Revive { mob, at, facing } => {
                writer.id(*mob);
                writer.point(*at);
                writer.facing(*facing);
            }
            Self::Vanish { mob } => writer.id(*mob),
        }
    }
}

impl Packet {
    /// How many kinds there are.
    pub const KINDS: u8 = PacketKind::COUNT as u8;

    /// An empty packet of the kind that this first byte names. Its text has room for `text_bytes`.
    pub fn blank(first_byte: u8, text_bytes: usize) -> Result<Self, Malformed> {
        let kind = PacketKind::from_repr(first_byte).ok_or(Malformed)?;
        Ok(Self::of_kind(kind, text_bytes))
    }

    /// An empty packet of this kind. Its text has room for `text_bytes`.
    pub fn of_kind(kind: PacketKind, text_bytes: usize) -> Self {
        let mob = Id::default();
        let cell = Cell::default();
        let at = Point::default();
        let facing = Facing::default();
        match kind {
            PacketKind::Move => Self::Move { mob, from: cell, to: cell, start: 0 },
            PacketKind::Stop => Self::Stop { mob, facing: None },
            PacketKind::Attack => Self::Attack { mob, target: mob, damage: 0.0 },
            PacketKind::Say => Self::Say { mob, text: String::with_capacity(text_bytes) },
            PacketKind::Spawn => {
                Self::Spawn { spawner: 0, at, facing, species: String::with_capacity(text_bytes) }
            }
            PacketKind::Revive => Self::Revive { mob, at, facing },
            PacketKind::Vanish => Self::Vanish { mob },
        }
    }

    /// Passes over a packet without decoding it. Returns the id in its first field, and its target.
    pub fn skim(reader: &mut Reader) -> Result<(Id, Option<Id>), Malformed> {
        let kind = PacketKind::from_repr(reader.byte()?).ok_or(Malformed)?;
        let mob = reader.id()?;
        let target = if kind == PacketKind::Attack { Some(reader.id()?) } else { None };
        let bytes_left = match kind {
            PacketKind::Move => 2 * size_of::<Cell>() + size_of::<Tick>(),
            PacketKind::Stop | PacketKind::Say => reader.byte()?.into(),
            PacketKind::Attack => size_of::<f32>(),
            PacketKind::Spawn => {
                reader.skip(size_of::<Point>() + size_of::<Facing>())?;
                reader.byte()?.into()
            }
            PacketKind::Revive => size_of::<Point>() + size_of::<Facing>(),
            PacketKind::Vanish => 0,
        };
        reader.skip(bytes_left)?;
        Ok((mob, target))
    }

    /// Overwrites every field. No pattern has a `..`, so the compiler warns of a forgotten one.
    pub fn read(&mut self, reader: &mut Reader) -> Result<(), Malformed> {
        match self {
            Self::Move { mob, from, to, start } => {
                *mob = reader.id()?;
                *from = reader.cell()?;
                *to = reader.cell()?;
                *start = reader.integer()?;
            }
            Self::Stop { mob, facing } => {
                *mob = reader.id()?;
                *facing = reader.optional_facing()?;
            }
            Self::Attack { mob, target, damage } => {
                *mob = reader.id()?;
                *target = reader.id()?;
                *damage = reader.float()?;
            }
            Self::Say { mob, text } => {
                *mob = reader.id()?;
                // `clone_into` reuses the memory that the string already has.
                reader.text()?.clone_into(text);
            }
            Self::Spawn { spawner, at, facing, species } => {
                *spawner = reader.integer()?;
                *at = reader.point()?;
                *facing = reader.facing()?;
                reader.text()?.clone_into(species);
            }
            Self::Revive { mob, at, facing } => {
                *mob = reader.id()?;
                *at = reader.point()?;
                *facing = reader.facing()?;
            }
            Self::Vanish { mob } => *mob = reader.id()?,
        }
        Ok(())
    }
}
