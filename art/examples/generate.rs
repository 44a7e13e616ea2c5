//! Writes every generated file into `assets/`.

use std::{fs, io, path::Path};

fn main() -> io::Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../assets");
    for asset in throng_art::assets() {
        let path = folder.join(&asset.path);
        fs::create_dir_all(path.parent().unwrap_or(&folder))?;
        fs::write(path, asset.bytes)?;
    }
    Ok(())
}
