//! What stands between a Tiled file and the `tiled` crate.
//!
//! The crate trusts its input: it allocates what a file claims, panics on a layer with too few
//! tiles, and tells no line numbers. It also cannot read tiles written as XML. So each file is
//! checked and tidied here first.

use crate::content::files::{Place, in_any_case};
use crate::content::{Problem, limits};
use base64::Engine;
use quick_xml::events::{BytesStart, Event};
use std::collections::{BTreeMap, HashMap};
use std::io::{self, Cursor, Read};
use std::path::Path;

/// Of elements. The crate reads groups by recursion.
const DEPTH: usize = 64;

pub fn load(path: &Path) -> Result<tiled::Map, Problem> {
    let mut loader = tiled::Loader::with_reader(Files::default());
    loader.load_tmx_map(path).map_err(|error| {
        let ours = match &error {
            tiled::Error::ResourceLoadingError { err, .. } => err.downcast_ref().cloned(),
            _ => None,
        };
        ours.unwrap_or(Problem::in_file(path.display(), format!("not a valid Tiled map: {error}")))
    })
}

/// How often each file has been asked for.
#[derive(Default)]
struct Files(HashMap<Place, u32>);

impl tiled::ResourceReader for Files {
    type Resource = Cursor<String>;
    type Error = Problem;

    fn read_from(&mut self, path: &Path) -> Result<Self::Resource, Problem> {
        let place = Place::Disk(in_any_case(path).unwrap_or(path.to_owned()));
        let reads = self.0.entry(place.resolved()).or_default();
        *reads += 1;
        // The crate reads a file once for each way that its path is spelt.
        if *reads > 16 {
            return Err(Problem::in_file(place.resolved(), "it refers to itself, in a circle"));
        }
        tidy(&place, &place.read_text()?).map(Cursor::new)
    }
}

fn tidy(place: &Place, text: &str) -> Result<String, Problem> {
    if text.trim_start().starts_with('{') {
        let help = "in Tiled, use File > Save As, and choose XML".to_owned();
        return Err(Problem::in_file(place, "JSON cannot be imported").help(help));
    }
    let reader = quick_xml::Reader::from_str(text);
    let mut walk = Walk { place, text, reader, open: Vec::new(), cells: 0, out: String::new() };
    loop {
        let start = text.floor_char_boundary(walk.reader.buffer_position());
        match walk.step(start) {
            Ok(true) => {}
            Ok(false) => return Ok(walk.out),
            Err(cause) => {
                let tag = text[start..].split_inclusive('>').next().unwrap_or(&text[start..]);
                return Err(Problem::in_file(place, cause).at(text, tag));
            }
        }
    }
}

struct Walk<'a> {
    place: &'a Place,
    text: &'a str,
    reader: quick_xml::Reader<&'a [u8]>,
    /// The elements round the reader's position, outermost first.
    open: Vec<Tag>,
    /// Of all tile layers so far.
    cells: u64,
    out: String,
}

impl Walk<'_> {
    /// Copies one tag or piece of text; false at the end.
    fn step(&mut self, start: usize) -> Result<bool, String> {
        match self.reader.read_event().map_err(malformed)? {
            Event::Start(tag) => self.element(&tag, false)?,
            Event::Empty(tag) => self.element(&tag, true)?,
            Event::End(_) => self.close(),
            Event::Text(_) | Event::CData(_) => {
                self.out += self.text.get(start..self.reader.buffer_position()).unwrap_or_default();
            }
            Event::Eof => match self.open.last() {
                Some(tag) => return Err(format!("the file ends inside <{}>", tag.name)),
                None => return Ok(false),
            },
            _ => {}
        }
        Ok(true)
    }

    fn element(&mut self, start: &BytesStart, is_empty: bool) -> Result<(), String> {
        let mut tag = Tag::new(start)?;
        tag.check(self.place)?;
        if self.open.len() == DEPTH {
            return Err(format!("elements are nested deeper than the limit of {DEPTH}"));
        }
        let is_infinite = self.open.first().is_some_and(|map| map.get("infinite") == Some("1"));
        let mut tiles = None;
        if let Some(parent) = self.open.last() {
            let (sized, data) = match (parent.name.as_str(), tag.name.as_str()) {
                ("layer", "data") if !is_infinite => (Some(parent), &tag),
                ("data", "chunk") => (Some(&tag), parent),
                _ => (None, &tag),
            };
            if let Some(sized) = sized {
                let cells = sized.side("width")? * sized.side("height")?;
                self.cells += cells;
                if self.cells > limits::LAYER_CELLS {
                    return Err(too_many_cells());
                }
                let inner = match is_empty {
                    true => 0..0,
                    false => self.reader.read_to_end(start.name()).map_err(malformed)?,
                };
                tiles = Some(tile_text(self.text.get(inner).unwrap_or_default(), data, cells)?);
            }
        }
        tag.write(&mut self.out);
        self.open.push(Tag { inside: self.out.len(), ..tag });
        if is_empty || tiles.is_some() {
            self.out += &tiles.unwrap_or_default();
            self.close();
        }
        Ok(())
    }

    /// After `<tileset source="…">`, the crate would take an end tag for the end of the map.
    fn close(&mut self) {
        let Some(tag) = self.open.pop() else { return };
        if self.out[tag.inside..].trim().is_empty() || tag.get("source").is_some() {
            self.out.replace_range(tag.inside - 1.., "/>");
        } else {
            self.out += &format!("</{}>", tag.name);
        }
    }
}

pub fn too_many_cells() -> String {
    format!("the tile layers have more than the limit of {} cells in all", limits::LAYER_CELLS)
}

fn malformed(error: impl std::fmt::Display) -> String {
    format!("not well-formed XML ({error})")
}

struct Tag {
    name: String,
    attributes: BTreeMap<String, String>,
    /// Where its contents start in the output.
    inside: usize,
}

impl Tag {
    fn new(start: &BytesStart) -> Result<Self, String> {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let attributes = start.attributes().map(|attribute| {
            let attribute = attribute.map_err(malformed)?;
            Ok((text(attribute.key.0), attribute.unescape_value().map_err(malformed)?.into_owned()))
        });
        let attributes = attributes.collect::<Result<_, String>>()?;
        Ok(Self { name: text(start.local_name().as_ref()), attributes, inside: 0 })
    }

    fn get(&self, key: &str) -> Option<&str> {
        self.attributes.get(key).map(String::as_str)
    }

    fn side(&self, key: &str) -> Result<u64, String> {
        let side = self.get(key).and_then(|side| side.parse().ok());
        side.filter(|side| (1..=limits::MAP_SIDE.into()).contains(side)).ok_or_else(|| {
            format!("`{key}` must be a whole number from 1 to the limit of {}", limits::MAP_SIDE)
        })
    }

    fn check(&mut self, place: &Place) -> Result<(), String> {
        const NUMBERS: &str =
            "x y width height offsetx offsety rotation opacity spacing margin columns";
        for key in NUMBERS.split(' ') {
            if self.get(key).is_some_and(|n| !n.parse().is_ok_and(|n: f32| n.abs() <= 1e7)) {
                return Err(format!("`{key}` must be a number from -10000000 to 10000000"));
            }
        }
        for key in ["source", "template"] {
            if let Some(path) = self.attributes.get_mut(key) {
                *path = path.replace('\\', "/");
                if self.name != "image" && !place.sibling(path).path().is_file() {
                    return Err(format!("there is no file {}", place.sibling(path)));
                }
            }
        }
        let sides: &[&str] = match (self.name.as_str(), self.get("source")) {
            ("map", _) => match self.get("orientation") {
                Some("orthogonal") | None if self.get("infinite") == Some("1") => {
                    &["tilewidth", "tileheight"]
                }
                Some("orthogonal") | None => &["width", "height", "tilewidth", "tileheight"],
                Some(other) => {
                    return Err(format!(
                        "this map is {other}; only orthogonal ones can be imported"
                    ));
                }
            },
            ("tileset", None) => &["tilewidth", "tileheight"],
            ("image", None) => return Err("an embedded image cannot be imported".to_owned()),
            _ => &[],
        };
        sides.iter().try_for_each(|key| self.side(key).map(drop))
    }

    /// With whatever the crate insists on, and old or generated files lack.
    fn write(&self, out: &mut String) {
        let mut attributes = BTreeMap::from_iter(self.attributes.iter().map(|(k, v)| (&**k, &**v)));
        let defaults: &[(&str, &str)] = match self.name.as_str() {
            "map" => &[("version", "1"), ("orientation", "orthogonal")],
            "image" => &[("width", "0"), ("height", "0")],
            "data" => &[("encoding", "csv")],
            "tileset" if self.get("source").is_none() => {
                // The crate would make room for every tile, though few have anything to say.
                attributes.remove("tilecount");
                &[("tilecount", "0"), ("columns", "0")]
            }
            _ => &[],
        };
        for (key, value) in defaults {
            attributes.entry(key).or_insert(value);
        }
        attributes.retain(|key, value| *key != "compression" || !value.is_empty());
        *out += &format!("<{}", self.name);
        for (key, value) in attributes {
            *out += &format!(" {key}=\"{}\"", quick_xml::escape::escape(value));
        }
        out.push('>');
    }
}

/// The tiles inside a `<data>` or `<chunk>`, once they are known to be `cells` in number.
fn tile_text(inner: &str, data: &Tag, cells: u64) -> Result<String, String> {
    let (mut text, mut listed) = (String::new(), String::new());
    let mut reader = quick_xml::Reader::from_str(inner);
    loop {
        match reader.read_event().map_err(malformed)? {
            Event::Start(tile) | Event::Empty(tile) => {
                listed.extend([Tag::new(&tile)?.get("gid").unwrap_or("0"), ","]);
            }
            Event::Text(part) => text += &part.unescape().map_err(malformed)?,
            Event::CData(part) => text += &String::from_utf8_lossy(&part),
            Event::Eof => break,
            _ => {}
        }
    }
    let (text, count) = match data.get("encoding") {
        Some("base64") => {
            text.retain(|c| !c.is_whitespace());
            let bytes = unpacked_bytes(&text, data.get("compression"), cells * 4 + 4);
            (text, bytes.map_err(|error| format!("these tiles cannot be decoded ({error})"))? / 4)
        }
        encoding @ (Some("csv") | None) => {
            let csv = if encoding.is_some() { &text } else { &listed }.trim().trim_end_matches(',');
            if let Some(word) =
                csv.split(',').map(str::trim).find(|word| word.parse::<u32>().is_err())
            {
                return Err(format!("{word:.20?} in here is not a tile's number"));
            }
            (csv.to_owned(), csv.split(',').count() as u64)
        }
        Some(other) => return Err(format!("no encoding is named {other:?}")),
    };
    match count {
        _ if count < cells => Err(format!("there are {count} tiles here, for {cells} cells")),
        _ if count > cells => Err(format!("there are more tiles here than the {cells} cells")),
        _ => Ok(text),
    }
}

fn unpacked_bytes(base64: &str, compression: Option<&str>, most: u64) -> io::Result<u64> {
    let packed = base64::prelude::BASE64_STANDARD.decode(base64).map_err(io::Error::other)?;
    let reader: Box<dyn Read> = match compression {
        None | Some("") => Box::new(&packed[..]),
        Some("zlib") => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
        Some("gzip") => Box::new(flate2::bufread::GzDecoder::new(&packed[..])),
        Some("zstd") => Box::new(zstd::Decoder::with_buffer(&packed[..])?),
        Some(other) => return Err(io::Error::other(format!("no compression is named {other:?}"))),
    };
    io::copy(&mut reader.take(most), &mut io::sink())
}
