//! Prepares the assets that the binary embeds, and rebuilds it when its pack changes.
//! It also tells the game whether this is a debug build, whose times mislead.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    for folder in ["assets", "lessons", "levels"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    println!("cargo::rustc-check-cfg=cfg(debug_build)");
    if env::var("PROFILE").is_ok_and(|profile| profile == "debug") {
        println!("cargo::rustc-cfg=debug_build");
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    for folder in ["assets", "levels"] {
        let copy = out.join(folder);
        if copy.exists() {
            fs::remove_dir_all(&copy)?;
        }
        copy_assets(Path::new(folder), &copy)?;
    }
    // The game does not read them, and they would make the web page larger.
    fs::remove_dir_all(out.join("levels/replays"))
}

fn copy_assets(folder: &Path, copy: &Path) -> io::Result<()> {
    fs::create_dir_all(copy)?;
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let from = entry.path();
        let to = copy.join(entry.file_name());
        if from.is_dir() {
            copy_assets(&from, &to)?;
        } else if from.extension().is_some_and(|extension| extension == "wav") {
            fs::write(to, delta_encode(&fs::read(from)?))?;
        } else {
            fs::copy(from, to)?;
        }
    }
    Ok(())
}

/// A web server's gzip can hardly shrink a sound. In this form it halves it, and nothing is lost.
/// `src/content/files/embedded.rs` turns it back.
///
/// A wave is smooth, so the differences between its samples are small numbers, and the differences
/// of those are often smaller still. The first byte says how many such rounds helped. The numbers'
/// high bytes are nearly all zero, and are kept together.
fn delta_encode(wav: &[u8]) -> Vec<u8> {
    let (samples, odd_byte) = wav.as_chunks();
    assert!(odd_byte.is_empty(), "a WAV file has an even length");
    let mut values: Vec<i16> = samples.iter().map(|&bytes| i16::from_le_bytes(bytes)).collect();
    let mut rounds = 0;
    loop {
        let next = differences(&values);
        if bits(&next) >= bits(&values) {
            break;
        }
        values = next;
        rounds += 1;
    }
    // Shifted, so that a small negative number has a zero high byte too.
    let shifted = values.iter().map(|value| value.wrapping_add(128).to_le_bytes());
    let (low_bytes, high_bytes) = shifted.map(|[low, high]| (low, high)).unzip();
    [vec![rounds], low_bytes, high_bytes].concat()
}

fn differences(values: &[i16]) -> Vec<i16> {
    let before = [0].iter().chain(values);
    values.iter().zip(before).map(|(value, before)| value.wrapping_sub(*before)).collect()
}

/// How many bits the numbers need in all.
fn bits(values: &[i16]) -> u32 {
    values.iter().map(|value| i16::BITS - value.unsigned_abs().leading_zeros()).sum()
}
