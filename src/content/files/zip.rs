//! Packs files into a zip, and unpacks one in memory.

use super::names::is_absolute;
use super::{has_extension, is_media};
use crate::content::limits::{BUNDLE_BYTES, BUNDLE_ENTRIES, FILE_BYTES, MEGABYTE};
use flate2::{Compression, bufread::DeflateDecoder, write::DeflateEncoder};
use rawzip::time::UtcDateTime;
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveWriter, ZipFileHeaderRecord, ZipSliceEntry};
use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::path::Path;

/// The contents of files, by paths that have forward slashes.
pub type ZipEntries = BTreeMap<String, Vec<u8>>;

/// 2020-01-01 at noon, in seconds since 1970. Every entry needs some date.
const FIXED_DATE: i64 = 1_577_880_000;

/// The same files always give the same bytes.
pub fn pack(entries: &ZipEntries) -> Vec<u8> {
    try_to_pack(entries).expect("a zip is written to memory, with names that are paths")
}

fn try_to_pack(entries: &ZipEntries) -> Result<Vec<u8>, rawzip::Error> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for (name, bytes) in entries {
        // Without permissions, `unzip` takes the file to be from DOS, and its name for a code page.
        let file = archive
            .new_file(name.as_str())
            .compression_method(CompressionMethod::DEFLATE)
            .unix_permissions(0o644)
            .last_modified(UtcDateTime::from_unix(FIXED_DATE));
        let (mut entry, config) = file.start()?;
        let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Compression::default()));
        writer.write_all(bytes)?;
        let (encoder, descriptor) = writer.finish()?;
        encoder.finish()?;
        entry.finish(descriptor)?;
    }
    archive.finish()
}

/// Leaves out folders, and the hidden files that archivers add. An error says what is wrong.
pub fn unpack(zip: &[u8]) -> Result<ZipEntries, String> {
    let archive = ZipArchive::from_slice(zip).map_err(|_| "this is not a whole zip file")?;
    let mut files = ZipEntries::new();
    let mut unpacked_bytes = 0;
    let mut packed_bytes = 0;
    for (index, header) in archive.entries().enumerate() {
        let header = header.map_err(|error| format!("this zip file is damaged: {error}"))?;
        let written = String::from_utf8_lossy(header.file_path().as_bytes()).replace('\\', "/");
        let refusal = |cause: String| format!("the entry {written:?} {cause}");
        if index >= BUNDLE_ENTRIES {
            return Err(refusal(format!("is past the limit of {BUNDLE_ENTRIES} entries")));
        }
        let name = checked_name(&written, &header).map_err(refusal)?;
        if written.ends_with('/') || name.is_empty() || is_clutter(&name) {
            continue;
        }
        let is_for_game = is_media(Path::new(&name)) || has_extension(Path::new(&name), "ron");
        if is_for_game && str::from_utf8(header.file_path().as_bytes()).is_err() {
            let cause = "has its name in an old code page, and not in UTF-8; \
                         rename it with plain letters, or use `throng bundle`";
            return Err(refusal(cause.to_owned()));
        }
        let entry = archive.get_entry(header.wayfinder()).map_err(damaged).map_err(refusal)?;
        // Entries that share their data could keep the game busy for hours with a small zip.
        packed_bytes += entry.data().len();
        if packed_bytes > zip.len() {
            return Err(refusal("overlaps another".to_owned()));
        }
        let bytes = unpack_entry(&header, &entry, unpacked_bytes).map_err(refusal)?;
        unpacked_bytes += bytes.len() as u64;
        if files.insert(name, bytes).is_some() {
            return Err(refusal("is there twice".to_owned()));
        }
    }
    Ok(files)
}

fn checked_name(written: &str, header: &ZipFileHeaderRecord) -> Result<String, String> {
    // As in `name_in_bundle`.
    let plain = written.replace(':', "");
    let parts: Vec<&str> = plain.split('/').filter(|part| !["", "."].contains(part)).collect();
    if is_absolute(written) || parts.contains(&"..") {
        return Err("leaves the archive".to_owned());
    }
    if header.mode().is_symlink() {
        return Err("is a link, and a bundle may hold only files".to_owned());
    }
    Ok(parts.join("/"))
}

fn is_clutter(name: &str) -> bool {
    name.split('/').any(|part| ["__MACOSX", ".DS_Store"].contains(&part) || part.starts_with("._"))
}

/// `earlier_bytes` is what the entries before it have unpacked to.
fn unpack_entry(
    header: &ZipFileHeaderRecord,
    entry: &ZipSliceEntry,
    earlier_bytes: u64,
) -> Result<Vec<u8>, String> {
    if header.flags().is_encrypted() {
        return Err("needs a password".to_owned());
    }
    let reader: Box<dyn Read> = match header.compression_method() {
        CompressionMethod::STORE => Box::new(entry.data()),
        CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(entry.data())),
        other => return Err(format!("is compressed with {other}; zip it again with Deflate")),
    };
    let size = header.uncompressed_size_hint();
    check_size(size, earlier_bytes)?;
    // The header may lie. One more byte than it claims is enough to find that out.
    let mut bytes = Vec::new();
    reader.take(size + 1).read_to_end(&mut bytes).map_err(damaged)?;
    if bytes.len() as u64 > size {
        return Err(format!("unpacks past the {size} bytes that it claims"));
    }
    if crc32fast::hash(&bytes) != header.crc32() {
        return Err(damaged("its checksum is wrong"));
    }
    Ok(bytes)
}

fn check_size(size: u64, earlier_bytes: u64) -> Result<(), String> {
    if size > FILE_BYTES {
        return Err(format!("unpacks past the limit of {} MB for a file", FILE_BYTES / MEGABYTE));
    }
    if earlier_bytes + size > BUNDLE_BYTES {
        let megabytes = BUNDLE_BYTES / MEGABYTE;
        return Err(format!("unpacks past the limit of {megabytes} MB for a bundle"));
    }
    Ok(())
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("is damaged: {cause}")
}
