//! Turns a file's bytes into text.

use std::borrow::Cow;

/// The text, and whether it had bad bytes. Each of those has become a replacement character.
///
/// A byte-order mark says which Unicode it is; without one it is UTF-8.
#[cfg(not(target_arch = "wasm32"))]
pub fn decode(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    (text, is_malformed)
}

#[cfg(target_arch = "wasm32")]
pub use decode_on_page as decode;

/// Any decoder of encoding_rs brings all its code pages, which would add 127 KB to the download.
#[cfg(any(target_arch = "wasm32", test))]
pub fn decode_on_page(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let (rest, to_unit): (_, fn([u8; 2]) -> u16) = match bytes {
        [0xff, 0xfe, rest @ ..] => (rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => (rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => {
            return (String::from_utf8_lossy(rest), str::from_utf8(rest).is_err());
        }
    };
    let (pairs, odd_byte) = rest.as_chunks();
    let units: Vec<u16> = pairs.iter().copied().map(to_unit).collect();
    let is_malformed = !odd_byte.is_empty() || String::from_utf16(&units).is_err();
    (String::from_utf16_lossy(&units).into(), is_malformed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_web_page_reads_the_same_text_and_finds_the_same_faults() {
        for good in
            [&b"\xc3\xa9"[..], b"\xef\xbb\xbf\xc3\xa9", b"\xff\xfe\xe9\0", b"\xfe\xff\0\xe9"]
        {
            assert_eq!(decode(good), ("é".into(), false));
            assert_eq!(decode_on_page(good), decode(good));
        }
        for bad in [&b"ab\xe9c"[..], b"\xff\xfea\0b", b"\xfe\xff\0a\xd8\0"] {
            assert!(decode(bad).1 && decode_on_page(bad).1);
        }
    }
}
