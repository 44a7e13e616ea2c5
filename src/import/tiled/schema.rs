//! Tiled's files as they are written. The names are those of its JSON form, and `xml` fills the
//! same records. What an import does not need, such as Wang sets, is not read at all.

use crate::content::schema::whole;
use crate::import::description::parse_colour;
use crate::import::source_file::{Bounded, ListOrTable, Whole, value_as_text};
use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use std::collections::BTreeMap;
use std::ops::Range;

/// Where a record's tag is in an XML file.
pub type TagSpan = Option<Range<usize>>;

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a map")]
pub struct TiledMap {
    pub orientation: Option<String>,
    pub renderorder: Option<String>,
    pub width: Bounded,
    pub height: Bounded,
    pub tilewidth: Bounded,
    pub tileheight: Bounded,
    pub infinite: bool,
    pub backgroundcolor: TiledColour,
    pub properties: TiledProperties,
    pub tilesets: Vec<TiledTileset>,
    pub layers: Vec<TiledLayer>,
    #[serde(skip)]
    pub span: TagSpan,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a layer")]
pub struct TiledLayer {
    #[serde(rename = "type")]
    pub kind: String,
    pub name: String,
    pub class: String,
    pub properties: TiledProperties,
    pub visible: Option<bool>,
    pub opacity: Option<Bounded>,
    pub tintcolor: TiledColour,
    pub offsetx: Option<Bounded>,
    pub offsety: Option<Bounded>,
    pub x: Bounded,
    pub y: Bounded,
    pub parallaxx: Option<Bounded>,
    pub parallaxy: Option<Bounded>,
    pub mode: Option<String>,

    // A tile layer has `data`, or `chunks` if the map is infinite.
    pub width: Bounded,
    pub height: Bounded,
    pub encoding: Option<String>,
    pub compression: Option<String>,
    pub data: Option<TileData>,
    pub chunks: Vec<TiledChunk>,

    pub objects: Vec<TiledObject>,
    pub draworder: String,

    pub image: String,
    pub transparentcolor: TiledColour,
    pub repeatx: bool,
    pub repeaty: bool,

    pub layers: Vec<TiledLayer>,
    #[serde(skip)]
    pub span: TagSpan,
}

#[derive(Deserialize)]
#[serde(expecting = "a chunk")]
pub struct TiledChunk {
    pub x: Bounded,
    pub y: Bounded,
    pub width: Bounded,
    pub height: Bounded,
    pub data: TileData,
    #[serde(skip)]
    pub span: TagSpan,
}

pub enum TileData {
    Numbers(Vec<u32>),
    /// CSV or base64.
    Text(String),
}

/// What an object leaves out, it takes from its template.
#[derive(Clone, Default, Deserialize)]
#[serde(default, expecting = "an object")]
pub struct TiledObject {
    #[serde(with = "whole")]
    pub id: u32,
    pub name: String,
    /// Tiled 1.9 writes `class`, and the other versions write `type`.
    pub class: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub properties: TiledProperties,
    pub template: Option<String>,
    #[serde(with = "whole")]
    pub gid: u32,
    pub x: Bounded,
    pub y: Bounded,
    pub width: Bounded,
    pub height: Bounded,
    pub rotation: Option<Bounded>,
    pub opacity: Option<Bounded>,
    pub visible: Option<bool>,
    pub point: bool,
    pub ellipse: bool,
    pub capsule: bool,
    pub polygon: Option<Vec<TiledPoint>>,
    pub polyline: Option<Vec<TiledPoint>>,
    #[serde(skip)]
    pub span: TagSpan,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, expecting = "a point")]
pub struct TiledPoint {
    pub x: Bounded,
    pub y: Bounded,
}

/// In a map or a template, it may have only `firstgid` and `source`, the file that has the rest.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "a tileset")]
pub struct TiledTileset {
    #[serde(with = "whole")]
    pub firstgid: u32,
    pub source: Option<String>,
    pub name: String,
    pub properties: TiledProperties,
    pub tilewidth: Bounded,
    pub tileheight: Bounded,
    pub margin: Bounded,
    pub spacing: Bounded,
    pub columns: Bounded,
    pub tileoffset: TiledPoint,
    pub objectalignment: String,
    pub tilerendersize: String,
    pub fillmode: String,
    /// Empty for a collection, whose tiles each have an image.
    pub image: String,
    pub transparentcolor: TiledColour,
    /// Before Tiled 1.2 the ids were keys, and the properties had a table of their own.
    pub tiles: ListOrTable<TiledTile>,
    pub tileproperties: BTreeMap<u32, TiledProperties>,
    #[serde(skip)]
    pub span: TagSpan,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a tile")]
pub struct TiledTile {
    #[serde(with = "whole")]
    pub id: u32,
    pub class: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub properties: TiledProperties,
    pub image: String,
    pub imagewidth: Bounded,
    pub imageheight: Bounded,
    pub transparentcolor: TiledColour,
    // The part of the image that is the tile.
    pub x: Bounded,
    pub y: Bounded,
    pub width: Bounded,
    pub height: Bounded,
    pub objectgroup: Option<CollisionShapes>,
    pub animation: Vec<TiledFrame>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object layer")]
pub struct CollisionShapes {
    pub objects: Vec<TiledObject>,
}

#[derive(Deserialize)]
#[serde(expecting = "a frame")]
pub struct TiledFrame {
    #[serde(with = "whole")]
    pub tileid: u32,
    pub duration: Bounded,
}

#[derive(Deserialize)]
#[serde(expecting = "a template")]
pub struct TiledTemplate {
    pub tileset: Option<TiledTileset>,
    pub object: TiledObject,
}

/// Red, green, blue and alpha. Tiled writes an empty text for no colour.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "String")]
pub struct TiledColour(pub Option<[u8; 4]>);

impl TiledColour {
    pub fn without_alpha(self) -> Option<[u8; 3]> {
        self.0.map(|[red, green, blue, _]| [red, green, blue])
    }
}

impl TryFrom<String> for TiledColour {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if text.is_empty() { Ok(Self(None)) } else { Ok(Self(Some(parse_colour(&text)?))) }
    }
}

#[derive(Clone, Default, Deserialize)]
#[serde(from = "ListOrTable<Value>")]
pub struct TiledProperties(pub BTreeMap<String, TiledValue>);

#[derive(Clone)]
pub enum TiledValue {
    Text(String),
    /// A value of an enum that is saved as a number. Only the project knows its name.
    Numbered {
        enum_name: String,
        number: u32,
    },
}

impl TiledValue {
    /// `kind` is the property's `type`, and `custom_type` its `propertytype`.
    pub fn new(text: String, kind: &str, custom_type: &str) -> Self {
        match text.parse::<f64>() {
            Ok(number) if kind == "int" && !custom_type.is_empty() => {
                Self::Numbered { enum_name: custom_type.to_owned(), number: number as u32 }
            }
            _ => Self::Text(text),
        }
    }
}

impl From<ListOrTable<Value>> for TiledProperties {
    fn from(written: ListOrTable<Value>) -> Self {
        let mut properties = BTreeMap::new();
        for (key, item) in written.0 {
            // This is how Tiled wrote them before version 1.2.
            if let Some(name) = key {
                properties.insert(name, TiledValue::Text(value_as_text(&item)));
                continue;
            }
            let field = |name: &str| value_as_text(&item[name]);
            // A map spells it one way, and a project the other.
            let custom_type = field("propertytype") + &field("propertyType");
            let value = TiledValue::new(field("value"), &field("type"), &custom_type);
            properties.insert(field("name"), value);
        }
        Self(properties)
    }
}

impl<'de> Deserialize<'de> for TileData {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TileDataVisitor)
    }
}

/// An untagged enum would first copy the numbers to a form that is eight times as large.
struct TileDataVisitor;

impl<'de> Visitor<'de> for TileDataVisitor {
    type Value = TileData;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("an array of tile numbers, or base64 text")
    }

    fn visit_str<E>(self, text: &str) -> Result<TileData, E> {
        Ok(TileData::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<TileData, A::Error> {
        let mut numbers = Vec::new();
        while let Some(Whole(number)) = list.next_element()? {
            numbers.push(number);
        }
        Ok(TileData::Numbers(numbers))
    }
}

/// The first of the texts that is not empty.
pub fn first_given<const N: usize>(texts: [&str; N]) -> &str {
    texts.into_iter().find(|text| !text.is_empty()).unwrap_or_default()
}
