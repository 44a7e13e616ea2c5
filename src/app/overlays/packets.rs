//! Recent packets: their bytes, their fields, and where each is decoded to.

use super::overlay::{Explanation, Overlay};
use crate::app::widgets::{Context, theme};
use crate::content::{Cell, Facing, Point, Tick, ticks};
use crate::sandbox::Sandbox;
use crate::sim::{Packet, PacketKind, Slot};
use crate::techniques::{Technique, packets};
use egui::{Color32, FontId, Sense, Ui, vec2};
use enum_map::EnumMap;

/// A packet stays this long, so that it can be read.
const READING_TIME: Tick = ticks(2.0);
// Of a longer field, only so much is shown.
const MOST_BYTES: usize = 4;
const MOST_CHARACTERS: usize = 20;
/// The kinds that fit the panel.
const SHOWN: [PacketKind; 4] =
    [PacketKind::Move, PacketKind::Attack, PacketKind::Say, PacketKind::Stop];

#[derive(Default)]
pub struct PacketsOverlay(EnumMap<PacketKind, Option<Example>>);

/// A recent packet of one kind.
struct Example {
    packet: Packet,
    tick: Tick,
    /// How many of its kind have been seen.
    count: u64,
}

/// What a field says, and how many bytes it takes.
struct PacketField {
    meaning: String,
    bytes: usize,
}

impl Overlay for PacketsOverlay {
    fn observe(&mut self, sandbox: &Sandbox, _: Option<Slot>) {
        let tick = sandbox.now();
        for packet in packets::decode_all(&sandbox.world.orders) {
            let example = &mut self.0[packet.kind()];
            match example {
                None => *example = Some(Example { packet, tick, count: 1 }),
                Some(old) if tick < old.tick + READING_TIME => old.count += 1,
                Some(old) => *old = Example { packet, tick, count: old.count + 1 },
            }
        }
    }

    fn show(&self, context: &Context, _: &Explanation, ui: &mut Ui) {
        let variant = context.sandbox().mode().name(Technique::Packets);
        let is_naive = context.sandbox().mode().is_naive(Technique::Packets);
        for kind in SHOWN {
            let Some(Example { packet, count, .. }) = &self.0[kind] else { continue };
            let mut bytes = Vec::new();
            packet.write(&mut bytes);
            let destination = if is_naive {
                format!("into a new object, number {count}")
            } else {
                format!("into the same object, use number {count}")
            };
            ui.separator();
            ui.horizontal_wrapped(|ui| {
                ui.label(format!("{kind}, {} bytes:", bytes.len()));
                ui.colored_label(theme::of_variant(variant), destination);
            });
            ui.horizontal_wrapped(|ui| show_fields(ui, packet, &bytes));
        }
    }
}

fn show_fields(ui: &mut Ui, packet: &Packet, mut bytes: &[u8]) {
    ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
    for (index, field) in fields(packet).into_iter().enumerate() {
        let own_bytes = bytes.split_off(..field.bytes).unwrap_or_default();
        let colour = if index % 2 == 0 { theme::TEXT } else { theme::GOLD };
        show_field(ui, own_bytes, field.meaning, colour);
    }
}

fn show_field(ui: &mut Ui, bytes: &[u8], meaning: String, colour: Color32) {
    let mut hex: Vec<String> =
        bytes.iter().take(MOST_BYTES).map(|byte| format!("{byte:02x}")).collect();
    if bytes.len() > MOST_BYTES {
        hex.push("…".to_owned());
    }
    let hex = ui.painter().layout_no_wrap(hex.concat(), FontId::monospace(16.0), colour);
    let meaning = ui.painter().layout_no_wrap(meaning, FontId::proportional(16.0), colour);
    let padding = vec2(4.0, 4.0);
    let size = vec2(hex.size().x.max(meaning.size().x), hex.size().y + meaning.size().y);
    let (rect, _) = ui.allocate_exact_size(size + 2.0 * padding, Sense::hover());
    let second_line = vec2(0.0, hex.size().y);
    ui.painter().rect_filled(rect, 4, theme::NIGHT);
    ui.painter().galley(rect.min + padding, hex, colour);
    ui.painter().galley(rect.min + padding + second_line, meaning, colour);
}

fn fields(packet: &Packet) -> Vec<PacketField> {
    let field = |meaning: String, bytes: usize| PacketField { meaning, bytes };
    let word = |name: &str, value: u32| field(format!("{name} {value}"), 4);
    let cell = |name: &str, Cell { x, y }: Cell| field(format!("{name} {x},{y}"), 4);
    let point = |Point { x, y }: Point| field(format!("at {x:.1},{y:.1}"), 8);
    let direction = |facing: Facing| field(format!("{facing:?}"), 1);
    let length = |text: &str| field(format!("{} long", text.len()), 1);
    let quoted = |text: &str| field(format!("\"{}\"", shortened(text)), text.len());

    let mut fields = match *packet {
        Packet::Move { mob, from, to, start } => {
            vec![word("mob", mob.0), cell("from", from), cell("to", to), word("tick", start)]
        }
        Packet::Stop { mob, facing: None } => {
            vec![word("mob", mob.0), field("no facing".to_owned(), 1)]
        }
        Packet::Stop { mob, facing: Some(facing) } => {
            vec![word("mob", mob.0), field("has facing".to_owned(), 1), direction(facing)]
        }
        Packet::Attack { mob, target, damage } => {
            let damage = field(format!("damage {damage:.1}"), 4);
            vec![word("mob", mob.0), word("target", target.0), damage]
        }
        Packet::Say { mob, ref text } => vec![word("mob", mob.0), length(text), quoted(text)],
        Packet::Spawn { spawner, at, facing, ref species } => vec![
            word("spawner", spawner),
            point(at),
            direction(facing),
            length(species),
            quoted(species),
        ],
        Packet::Revive { mob, at, facing } => {
            vec![word("mob", mob.0), point(at), direction(facing)]
        }
        Packet::Vanish { mob } => vec![word("mob", mob.0)],
    };
    fields.insert(0, field("kind".to_owned(), 1));
    fields
}

fn shortened(text: &str) -> String {
    let start: String = text.chars().take(MOST_CHARACTERS).collect();
    if start == text { start } else { start + "…" }
}

#[cfg(test)]
mod tests {
    use super::*;
    use strum::IntoEnumIterator;

    #[test]
    fn the_fields_shown_cover_each_kind_of_packet_exactly() {
        for kind in PacketKind::iter() {
            let packet = Packet::blank(kind);
            let mut bytes = Vec::new();
            packet.write(&mut bytes);
            let shown: usize = fields(&packet).iter().map(|field| field.bytes).sum();
            assert_eq!(shown, bytes.len(), "{kind}");
        }
    }
}
