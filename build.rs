//! Rebuilds the binary when the pack that it embeds changes.

fn main() {
    for folder in ["assets", "lessons", "levels"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
