//! Orders as bytes. The stage that decides writes them; the stage that acts reads nothing else.

use super::wire::{Reader, Writer};
use crate::content::{Cell, Facing, Point, Tick, limits};
use crate::sim::Id;
use enum_map::Enum;
use strum::{Display, EnumIter, FromRepr};

/// How a packet gets from bytes to something that can be acted on.
pub trait Packets {
    /// Decodes the next packet, which is valid until the next call.
    fn decode(&mut self, reader: &mut Reader) -> Result<&Packet, Malformed>;
}

/// One order. As bytes, it is its [`PacketKind`] and then its fields in order.
///
/// The sender uses `&str` for `Text`, so that writing a packet allocates nothing.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum Packet<Text = String> {
    /// Walk. It has only the endpoints and the tick: the receiver finds the route.
    Move { mob: Id, from: Cell, to: Cell, start: Tick },
    /// Stand still, and perhaps turn.
    Stop { mob: Id, facing: Option<Facing> },
    /// Hit the target.
    Attack { mob: Id, target: Id, damage: f32 },
    /// Show a line of chat.
    Say { mob: Id, text: Text },
    /// A new mob of this species appears, from the spawner with this number.
    Spawn { spawner: u32, at: Point, facing: Facing, species: Text },
    /// Come back to life.
    Revive { mob: Id, at: Point, facing: Facing },
    /// Leave the world.
    Vanish { mob: Id },
}

/// The first byte of a packet. `kind as usize` is a number from 0 to 6.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, Enum, EnumIter, FromRepr)]
#[repr(u8)]
#[allow(missing_docs, reason = "`Packet` explains them")]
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
    /// Which of the seven it is.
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
    pub(crate) fn write(&self, bytes: &mut Vec<u8>) {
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
    /// No text in a packet has more bytes than this.
    pub const LONGEST_TEXT: usize = limits::TEXT_BYTES;

    /// A packet of this kind, with zeros and empty text in its fields. It allocates nothing.
    pub fn blank(kind: PacketKind) -> Self {
        let mob = Id::default();
        let cell = Cell::default();
        let at = Point::default();
        let facing = Facing::default();
        match kind {
            PacketKind::Move => Self::Move { mob, from: cell, to: cell, start: 0 },
            PacketKind::Stop => Self::Stop { mob, facing: None },
            PacketKind::Attack => Self::Attack { mob, target: mob, damage: 0.0 },
            PacketKind::Say => Self::Say { mob, text: String::new() },
            PacketKind::Spawn => Self::Spawn { spawner: 0, at, facing, species: String::new() },
            PacketKind::Revive => Self::Revive { mob, at, facing },
            PacketKind::Vanish => Self::Vanish { mob },
        }
    }
}

impl PacketKind {
    /// In the order of their numbers.
    pub const ALL: [Self; 7] =
        [Self::Move, Self::Stop, Self::Attack, Self::Say, Self::Spawn, Self::Revive, Self::Vanish];
}
