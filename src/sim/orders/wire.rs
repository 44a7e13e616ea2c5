//! How each field of a packet is written as bytes, and read back.
//!
//! Numbers are little-endian. Text has a length byte before it. An optional field has a byte
//! before it that says whether the field follows.

use crate::content::{Cell, Facing, Point};
use crate::sim::{Id, Malformed, PacketKind};

const ABSENT: u8 = 0;
const PRESENT: u8 = 1;

/// Appends fields to a list of bytes.
pub(crate) struct Writer<'a>(pub &'a mut Vec<u8>);

impl Writer<'_> {
    fn bytes(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn byte(&mut self, byte: u8) {
        self.0.push(byte);
    }

    pub fn kind(&mut self, kind: PacketKind) {
        self.byte(kind as u8);
    }

    pub fn integer(&mut self, integer: u32) {
        self.bytes(&integer.to_le_bytes());
    }

    pub fn id(&mut self, id: Id) {
        self.integer(id.0);
    }

    pub fn float(&mut self, float: f32) {
        self.bytes(&float.to_le_bytes());
    }

    pub fn cell(&mut self, cell: Cell) {
        self.bytes(&cell.x.to_le_bytes());
        self.bytes(&cell.y.to_le_bytes());
    }

    pub fn point(&mut self, point: Point) {
        self.float(point.x);
        self.float(point.y);
    }

    pub fn facing(&mut self, facing: Facing) {
        self.byte(facing as u8);
    }

    pub fn optional_facing(&mut self, facing: Option<Facing>) {
        if let Some(facing) = facing {
            self.byte(PRESENT);
            self.facing(facing);
        } else {
            self.byte(ABSENT);
        }
    }

    /// The length fits in a byte, because longer text is refused when content is loaded.
    pub fn text(&mut self, text: &str) {
        self.byte(text.len() as u8);
        self.bytes(text.as_bytes());
    }
}

/// The bytes that are still to be read. Each method takes one field off their front.
pub struct Reader<'a>(pub(crate) &'a [u8]);

impl<'a> Reader<'a> {
    fn bytes<const N: usize>(&mut self) -> Result<[u8; N], Malformed> {
        let (taken, rest) = self.0.split_first_chunk().ok_or(Malformed)?;
        self.0 = rest;
        Ok(*taken)
    }

    pub(crate) fn skip(&mut self, bytes: usize) -> Result<(), Malformed> {
        self.0 = self.0.get(bytes..).ok_or(Malformed)?;
        Ok(())
    }

    #[inline]
    pub(crate) fn byte(&mut self) -> Result<u8, Malformed> {
        Ok(u8::from_le_bytes(self.bytes()?))
    }

    /// What every packet begins with.
    #[inline]
    pub fn kind(&mut self) -> Result<PacketKind, Malformed> {
        PacketKind::from_repr(self.byte()?).ok_or(Malformed)
    }

    /// A tick, or a spawner's number.
    #[inline]
    pub fn integer(&mut self) -> Result<u32, Malformed> {
        Ok(u32::from_le_bytes(self.bytes()?))
    }

    /// A mob.
    #[inline]
    pub fn id(&mut self) -> Result<Id, Malformed> {
        Ok(Id(self.integer()?))
    }

    /// An amount of damage.
    #[inline]
    pub fn float(&mut self) -> Result<f32, Malformed> {
        let float = f32::from_le_bytes(self.bytes()?);
        if float.is_finite() { Ok(float) } else { Err(Malformed) }
    }

    /// A square of the map.
    #[inline]
    pub fn cell(&mut self) -> Result<Cell, Malformed> {
        let x = i16::from_le_bytes(self.bytes()?);
        let y = i16::from_le_bytes(self.bytes()?);
        Ok(Cell::new(x, y))
    }

    /// A position.
    #[inline]
    pub fn point(&mut self) -> Result<Point, Malformed> {
        let x = self.float()?;
        let y = self.float()?;
        Ok(Point::new(x, y))
    }

    /// A direction.
    #[inline]
    pub fn facing(&mut self) -> Result<Facing, Malformed> {
        let index = usize::from(self.byte()?);
        Facing::ALL.get(index).copied().ok_or(Malformed)
    }

    /// A direction that may be left out.
    #[inline]
    pub fn optional_facing(&mut self) -> Result<Option<Facing>, Malformed> {
        if self.byte()? == ABSENT {
            return Ok(None);
        }
        Ok(Some(self.facing()?))
    }

    /// A line of chat, or the name of a species. It is borrowed from the bytes.
    #[inline]
    pub fn text(&mut self) -> Result<&'a str, Malformed> {
        let length = usize::from(self.byte()?);
        let bytes = self.0.split_off(..length).ok_or(Malformed)?;
        str::from_utf8(bytes).map_err(|_| Malformed)
    }
}
