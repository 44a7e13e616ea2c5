use super::{assert_cheap, assert_wasteful, assert_wrong, makes};
use crate::techniques::packets::install;
use crate::{Malformed, Packet, PacketKind, Packets, Reader};

/// One packet for all kinds. Its string is put aside while a kind without text is in it.
pub struct OnePacket {
    packet: Packet,
    spare: String,
    last_facing: Option<crate::Facing>,
}

impl Default for OnePacket {
    fn default() -> Self {
        Self { packet: Packet::blank(PacketKind::Move), spare: String::new(), last_facing: None }
    }
}

impl OnePacket {
    fn text(&mut self, reader: &mut Reader) -> Result<String, Malformed> {
        let new = reader.text()?;
        let mut text = std::mem::take(&mut self.spare);
        if makes("makes new strings") {
            return Ok(new.to_owned());
        }
        if makes("keeps the end of a longer text") && text.is_char_boundary(new.len()) {
            text.replace_range(..new.len(), new);
        } else {
            text.clear();
            text.push_str(new);
        }
        Ok(text)
    }
}

impl Packets for OnePacket {
    fn decode(&mut self, reader: &mut Reader) -> Result<&Packet, Malformed> {
        let old = std::mem::replace(&mut self.packet, Packet::blank(PacketKind::Move));
        if let Packet::Say { text, .. } | Packet::Spawn { species: text, .. } = old {
            self.spare = text;
        }
        self.packet = match reader.kind()? {
            PacketKind::Move => {
                let (mob, from, to) = (reader.id()?, reader.cell()?, reader.cell()?);
                let (from, to) = if makes("swaps two fields") { (to, from) } else { (from, to) };
                let start = match reader.integer() {
                    start if makes("unwraps") => start.unwrap(),
                    start if makes("hides errors") => start.unwrap_or(0),
                    start => start?,
                };
                Packet::Move { mob, from, to, start }
            }
            PacketKind::Stop => {
                let mob = reader.id()?;
                let old_facing = self.last_facing.filter(|_| makes("keeps an old facing"));
                self.last_facing = reader.optional_facing()?.or(old_facing);
                Packet::Stop { mob, facing: self.last_facing }
            }
            PacketKind::Attack => {
                let (mob, target) = (reader.id()?, reader.id()?);
                let damage = if makes("forgets a field") { 0.0 } else { reader.float()? };
                Packet::Attack { mob, target, damage }
            }
            PacketKind::Say => Packet::Say { mob: reader.id()?, text: self.text(reader)? },
            PacketKind::Spawn => Packet::Spawn {
                spawner: reader.integer()?,
                at: reader.point()?,
                facing: reader.facing()?,
                species: self.text(reader)?,
            },
            PacketKind::Revive => {
                Packet::Revive { mob: reader.id()?, at: reader.point()?, facing: reader.facing()? }
            }
            PacketKind::Vanish => Packet::Vanish { mob: reader.id()? },
        };
        Ok(&self.packet)
    }
}

#[test]
fn one_packet_with_a_spare_string_reaches_the_marks() {
    assert_cheap("packets", install::<OnePacket>);
}

#[test]
fn each_mistake_is_caught_and_explained() {
    assert_wrong(
        "packets",
        install::<OnePacket>,
        &[
            ("keeps the end of a longer text", "left over from an earlier packet"),
            ("keeps an old facing", "yours: Stop"),
            ("swaps two fields", "read out of order"),
            ("forgets a field", "has 13 bytes, and `decode` read 9"),
            ("hides errors", "did not return `Malformed`"),
            ("unwraps", "It panicked at src/tests/course/packets.rs"),
        ],
    );
}

#[test]
fn each_waste_misses_its_mark() {
    assert_wasteful("packets", install::<OnePacket>, &[("makes new strings", "allocations")]);
}
