//! Decodes the tiles of a layer or a chunk, and checks that there is exactly one for each cell.

use super::schema::{TileData, TiledLayer};
use base64::Engine;
use ruzstd::decoding::StreamingDecoder;
use std::borrow::Cow;
use std::io::{self, Read};

const BYTES_PER_TILE: usize = 4;

/// The number of each cell's tile, row by row. `layer` gives the encoding and the compression.
pub fn decode<'a>(
    data: &'a TileData,
    layer: &TiledLayer,
    cells: usize,
) -> Result<Cow<'a, [u32]>, String> {
    let tiles: Cow<[u32]> = match (data, layer.encoding.as_deref()) {
        (TileData::Numbers(numbers), _) => numbers.into(),
        (TileData::Text(text), None | Some("csv")) => from_csv(text)?.into(),
        (TileData::Text(text), Some("base64")) => {
            let tiles = from_base64(text, layer.compression.as_deref(), cells);
            tiles.map_err(|error| format!("these tiles cannot be decoded ({error})"))?.into()
        }
        (_, Some(other)) => return Err(format!("no encoding is named {other:?}")),
    };
    if tiles.len() < cells {
        return Err(format!("there are {} tiles here, for {cells} cells", tiles.len()));
    }
    if tiles.len() > cells {
        return Err(format!("there are more tiles here than the {cells} cells"));
    }
    Ok(tiles)
}

fn from_csv(text: &str) -> Result<Vec<u32>, String> {
    let mut tiles = Vec::new();
    for word in text.trim().split_terminator(',').map(str::trim) {
        let Ok(tile) = word.parse() else {
            let beginning: String = word.chars().take(20).collect();
            return Err(format!("{beginning:?} in here is not a tile's number"));
        };
        tiles.push(tile);
    }
    Ok(tiles)
}

fn from_base64(text: &str, compression: Option<&str>, cells: usize) -> io::Result<Vec<u32>> {
    let text: String = text.split_whitespace().collect();
    let packed = base64::prelude::BASE64_STANDARD.decode(text).map_err(io::Error::other)?;
    let packed = packed.as_slice();
    let reader: Box<dyn Read> = match compression {
        None | Some("") => Box::new(packed),
        Some("zlib") => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
        Some("gzip") => Box::new(flate2::bufread::GzDecoder::new(packed)),
        Some("zstd") => Box::new(StreamingDecoder::new(packed).map_err(io::Error::other)?),
        Some(other) => return Err(io::Error::other(format!("no compression is named {other:?}"))),
    };
    // A small file can unpack to a huge size. One extra tile is enough to see that it is too long.
    let mut bytes = Vec::new();
    reader.take(((cells + 1) * BYTES_PER_TILE) as u64).read_to_end(&mut bytes)?;
    let (tiles, _) = bytes.as_chunks::<BYTES_PER_TILE>();
    Ok(tiles.iter().copied().map(u32::from_le_bytes).collect())
}
