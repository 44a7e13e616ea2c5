//! The descriptors agree with the counters, with the phases and with the files on disk.

use crate::measure::{Counter, Phase};
use crate::techniques::mode::{Mode, Registry};
use crate::techniques::{Per, Technique, counter_info};
use std::{fs, path::Path};
use strum::IntoEnumIterator;

fn file_names(mode: Mode, technique: Technique) -> Vec<&'static str> {
    mode.sources(technique).map(|file| file.name).collect()
}

#[test]
fn every_counter_is_in_exactly_one_descriptor() {
    for counter in Counter::iter() {
        let described = Technique::with_collector().flat_map(Technique::counters);
        assert_eq!(described.filter(|&other| other == counter).count(), 1, "{counter:?}");
        assert_eq!(counter_info(counter).per == Per::Now, counter.is_level(), "{counter:?}");
    }
}

#[test]
fn every_technique_is_timed_in_the_tick_and_offers_the_variants_of_its_presets() {
    for technique in Technique::iter() {
        assert!(Phase::TICK.contains(&technique.phase()), "{technique:?}");
        for &(_, preset) in Mode::PRESETS {
            assert!(Registry::default().choices(preset, technique).contains(&preset));
        }
    }
}

#[test]
fn every_tuned_file_of_a_technique_is_among_the_sources_of_a_variant() {
    let techniques = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/techniques");
    for (technique, folder) in [
        (Technique::Search, "tuned/patches"),
        (Technique::Search, "tuned/shortlists"),
        (Technique::Paths, "tuned"),
    ] {
        let modes = Registry::default().choices(Mode::NAIVE, technique).into_iter();
        let listed: Vec<_> = modes.flat_map(|mode| file_names(mode, technique)).collect();
        for entry in fs::read_dir(techniques.join(technique.key()).join(folder)).unwrap() {
            let file = format!("{folder}/{}", entry.unwrap().file_name().display());
            assert!(listed.contains(&file.as_str()), "{file} is not among the sources");
        }
    }
}

#[test]
fn the_plain_variants_are_one_file_each_without_vectors_prefetching_threads_or_hints() {
    let mut modes = vec![Mode::NAIVE, Mode::OPTIMIZED];
    modes.extend(["search=grid", "search=rtree"].map(super::scene::mode));
    for mode in modes {
        for technique in Technique::iter() {
            assert_eq!(file_names(mode, technique), [format!("{}.rs", mode.name(technique))]);
            for file in
                mode.sources(technique).chain(technique.descriptor().shared_sources.to_vec())
            {
                for word in ["simd", "prefetch", "Threads", "#[inline", "hint::", "#[cold"] {
                    assert!(!file.text.contains(word), "{} has {word}", file.name);
                }
            }
        }
    }
}
