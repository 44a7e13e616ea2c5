//! Orders as bytes, under every packets variant.

use super::scene::*;
use crate::content::{Cell, Facing, Point, limits};
use crate::sim::tuned::scout::skim;
use crate::sim::{Id, Malformed, Packet, PacketKind, Reader};
use crate::techniques::ActiveVariants;
use crate::techniques::Technique;
use crate::techniques::mode::{Mode, Settings};
use proptest::{collection::vec, option, prelude::*, sample::Index, sample::select};

fn encode(packets: &[Packet]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for packet in packets {
        packet.write(&mut bytes);
    }
    bytes
}

/// Reads to the end with one decoder, even past a malformed packet.
fn decode(mode: Mode, bytes: &[u8]) -> Vec<Result<Packet, Malformed>> {
    let mut decoder = ActiveVariants::new(mode, Settings::default()).packets;
    let mut reader = Reader(bytes);
    let mut packets = Vec::new();
    while !reader.0.is_empty() {
        packets.push(decoder.decode(&mut reader).cloned());
    }
    packets
}

fn assert_round_trip(packets: &[Packet]) {
    for mode in variants(Technique::Packets) {
        let expected: Vec<_> = packets.iter().cloned().map(Ok).collect();
        assert_eq!(decode(mode, &encode(packets)), expected, "{mode}");
    }
}

fn any_packet() -> impl Strategy<Value = Packet> {
    let id = || any::<u32>().prop_map(Id);
    let cell = || any::<(i16, i16)>().prop_map(|(x, y)| Cell::new(x, y));
    let point = || (0.0..8192.0_f32, 0.0..8192.0_f32).prop_map(|(x, y)| Point::new(x, y));
    let facing = || select(Facing::ALL.to_vec());
    let text = || vec(any::<char>(), 0..limits::TEXT_BYTES / 4).prop_map(String::from_iter);
    prop_oneof![
        (id(), cell(), cell(), any::<u32>()).prop_map(|(mob, from, to, start)| Packet::Move {
            mob,
            from,
            to,
            start
        }),
        (id(), option::of(facing())).prop_map(|(mob, facing)| Packet::Stop { mob, facing }),
        (id(), id(), 0.0..1e9_f32).prop_map(|(mob, target, damage)| Packet::Attack {
            mob,
            target,
            damage
        }),
        (id(), text()).prop_map(|(mob, text)| Packet::Say { mob, text }),
        (any::<u32>(), point(), facing(), text()).prop_map(|(spawner, at, facing, species)| {
            Packet::Spawn { spawner, at, facing, species }
        }),
        (id(), point(), facing()).prop_map(|(mob, at, facing)| Packet::Revive { mob, at, facing }),
        id().prop_map(|mob| Packet::Vanish { mob }),
    ]
}

#[test]
fn nothing_of_a_long_chat_line_is_left_in_a_short_one() {
    let say = |text: &str| Packet::Say { mob: Id(1), text: text.to_owned() };
    assert_round_trip(&[say(&"x".repeat(limits::TEXT_BYTES)), say("Hi"), say("")]);
}

#[test]
fn an_optional_field_does_not_survive_into_a_packet_without_it() {
    let stop = |facing| Packet::Stop { mob: Id(1), facing };
    assert_round_trip(&[stop(Some(Facing::West)), stop(None)]);
}

#[test]
fn a_move_is_sixteen_bytes_after_its_kind() {
    assert_eq!(encode(&[Packet::blank(PacketKind::Move)]).len(), 1 + 16);
}

#[test]
fn any_packets_in_any_order_are_read_as_they_were_written() {
    for_any(100, vec(any_packet(), 0..30), |packets| assert_round_trip(&packets));
}

#[test]
fn skimming_passes_over_exactly_one_packet_and_finds_an_attack_s_two_mobs() {
    for_any(200, any_packet(), |packet| {
        let mut bytes = encode(std::slice::from_ref(&packet));
        bytes.extend([7, 7]);
        let mut reader = Reader(&bytes);
        let named = skim(&mut reader).unwrap();
        assert_eq!(reader.0, [7, 7]);
        match packet {
            Packet::Attack { mob, target, .. } => assert_eq!(named, (mob, Some(target))),
            _ => assert_eq!(named.1, None),
        }
    });
}

#[test]
fn a_packet_cut_short_anywhere_is_malformed() {
    for_any(50, any_packet(), |packet| {
        let bytes = encode(&[packet]);
        for mode in variants(Technique::Packets) {
            for end in 1..bytes.len() {
                assert!(decode(mode, &bytes[..end])[0].is_err());
            }
        }
    });
}

#[test]
fn mutated_bytes_never_panic_and_every_variant_reads_them_alike() {
    let damage = vec(any::<(Index, u8)>(), 1..12);
    for_any(500, (vec(any_packet(), 1..10), damage), |(packets, damage)| {
        let mut bytes = encode(&packets);
        for (at, byte) in damage {
            *at.get_mut(&mut bytes) = byte;
        }
        for mode in variants(Technique::Packets) {
            assert_eq!(decode(mode, &bytes), decode(Mode::NAIVE, &bytes), "{mode}");
        }
    });
}
