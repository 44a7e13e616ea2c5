//! Fills the records of `schema` from Tiled's XML form.

use super::element::{XmlElement, parse_xml};
use super::schema::{
    CollisionShapes, TileData, TiledChunk, TiledColour, TiledFrame, TiledLayer, TiledMap,
    TiledObject, TiledPoint, TiledProperties, TiledTemplate, TiledTile, TiledTileset, TiledValue,
};
use crate::content::Problem;
use crate::import::source_file::{Bounded, ListOrTable, SourceFile};
use serde::de::DeserializeOwned;

/// What an `<image>` says. The JSON form has these in the record around it.
#[derive(Default)]
struct XmlImage {
    source: String,
    width: Bounded,
    height: Bounded,
    transparent_colour: TiledColour,
}

/// Reads a map, a tileset or a template, in whichever form the file has.
pub fn read_record<T: DeserializeOwned>(
    file: &SourceFile,
    kind: &str,
    from_xml: fn(XmlElement) -> Result<T, Problem>,
) -> Result<T, Problem> {
    if file.is_json() {
        file.parse_json(&format!("Tiled {kind}"))
    } else {
        from_xml(XmlElement::root(file, &parse_xml(file)?, kind)?)
    }
}

pub fn map(xml: XmlElement) -> Result<TiledMap, Problem> {
    Ok(TiledMap {
        orientation: xml.get("orientation"),
        renderorder: xml.get("renderorder"),
        width: xml.number("width")?,
        height: xml.number("height")?,
        tilewidth: xml.number("tilewidth")?,
        tileheight: xml.number("tileheight")?,
        infinite: xml.flag("infinite").unwrap_or(false),
        backgroundcolor: xml.colour("backgroundcolor")?,
        properties: properties(xml),
        tilesets: xml.each("tileset", tileset)?,
        layers: layers(xml)?,
        span: xml.span(),
    })
}

pub fn template(xml: XmlElement) -> Result<TiledTemplate, Problem> {
    let Some(inner) = xml.child("object") else { return Err(xml.problem("it has no <object>")) };
    Ok(TiledTemplate {
        tileset: xml.child("tileset").map(tileset).transpose()?,
        object: object(inner)?,
    })
}

pub fn tileset(xml: XmlElement) -> Result<TiledTileset, Problem> {
    let image = image(xml)?;
    let mut tileoffset = TiledPoint::default();
    if let Some(offset) = xml.child("tileoffset") {
        tileoffset = TiledPoint { x: offset.number("x")?, y: offset.number("y")? };
    }
    Ok(TiledTileset {
        firstgid: xml.id("firstgid")?,
        source: xml.get("source"),
        name: xml.string("name"),
        properties: properties(xml),
        tilewidth: xml.number("tilewidth")?,
        tileheight: xml.number("tileheight")?,
        margin: xml.number("margin")?,
        spacing: xml.number("spacing")?,
        columns: xml.number("columns")?,
        tileoffset,
        objectalignment: xml.string("objectalignment"),
        tilerendersize: xml.string("tilerendersize"),
        fillmode: xml.string("fillmode"),
        image: image.source,
        transparentcolor: image.transparent_colour,
        tiles: ListOrTable(xml.each("tile", |xml| Ok((None, tile(xml)?)))?),
        tileproperties: Default::default(),
        span: xml.span(),
    })
}

fn tile(xml: XmlElement) -> Result<TiledTile, Problem> {
    let image = image(xml)?;
    let mut tile = TiledTile {
        id: xml.id("id")?,
        class: xml.string("class"),
        kind: xml.string("type"),
        properties: properties(xml),
        image: image.source,
        imagewidth: image.width,
        imageheight: image.height,
        transparentcolor: image.transparent_colour,
        x: xml.number("x")?,
        y: xml.number("y")?,
        width: xml.number("width")?,
        height: xml.number("height")?,
        ..TiledTile::default()
    };
    if let Some(shapes) = xml.child("objectgroup") {
        tile.objectgroup = Some(CollisionShapes { objects: shapes.each("object", object)? });
    }
    if let Some(animation) = xml.child("animation") {
        tile.animation = animation.each("frame", frame)?;
    }
    Ok(tile)
}

fn frame(xml: XmlElement) -> Result<TiledFrame, Problem> {
    Ok(TiledFrame { tileid: xml.id("tileid")?, duration: xml.number("duration")? })
}

fn layers(parent: XmlElement) -> Result<Vec<TiledLayer>, Problem> {
    let mut layers = Vec::new();
    for xml in parent.children() {
        match xml.name() {
            "layer" => layers.push(layer(xml, "tilelayer")?),
            kind @ ("objectgroup" | "imagelayer" | "group") => layers.push(layer(xml, kind)?),
            _ => {}
        }
    }
    Ok(layers)
}

fn layer(xml: XmlElement, kind: &str) -> Result<TiledLayer, Problem> {
    let image = image(xml)?;
    let mut layer = TiledLayer {
        kind: kind.to_owned(),
        name: xml.string("name"),
        class: xml.string("class"),
        properties: properties(xml),
        visible: xml.flag("visible"),
        opacity: xml.optional_number("opacity")?,
        tintcolor: xml.colour("tintcolor")?,
        offsetx: xml.optional_number("offsetx")?,
        offsety: xml.optional_number("offsety")?,
        x: xml.number("x")?,
        y: xml.number("y")?,
        parallaxx: xml.optional_number("parallaxx")?,
        parallaxy: xml.optional_number("parallaxy")?,
        mode: xml.get("mode"),
        width: xml.number("width")?,
        height: xml.number("height")?,
        objects: xml.each("object", object)?,
        draworder: xml.string("draworder"),
        image: image.source,
        transparentcolor: image.transparent_colour,
        repeatx: xml.flag("repeatx").unwrap_or(false),
        repeaty: xml.flag("repeaty").unwrap_or(false),
        layers: layers(xml)?,
        span: xml.span(),
        ..TiledLayer::default()
    };
    if let Some(data) = xml.child("data") {
        layer.encoding = data.get("encoding");
        layer.compression = data.get("compression");
        layer.data = Some(tile_data(data)?);
        layer.chunks = data.each("chunk", chunk)?;
    }
    Ok(layer)
}

fn chunk(xml: XmlElement) -> Result<TiledChunk, Problem> {
    Ok(TiledChunk {
        x: xml.number("x")?,
        y: xml.number("y")?,
        width: xml.number("width")?,
        height: xml.number("height")?,
        data: tile_data(xml)?,
        span: xml.span(),
    })
}

/// The oldest format has an element for each cell.
fn tile_data(xml: XmlElement) -> Result<TileData, Problem> {
    let numbers = xml.each("tile", |tile| tile.id("gid"))?;
    Ok(if numbers.is_empty() { TileData::Text(xml.text()) } else { TileData::Numbers(numbers) })
}

fn object(xml: XmlElement) -> Result<TiledObject, Problem> {
    Ok(TiledObject {
        id: xml.id("id")?,
        name: xml.string("name"),
        class: xml.string("class"),
        kind: xml.string("type"),
        properties: properties(xml),
        template: xml.get("template"),
        gid: xml.id("gid")?,
        x: xml.number("x")?,
        y: xml.number("y")?,
        width: xml.number("width")?,
        height: xml.number("height")?,
        rotation: xml.optional_number("rotation")?,
        opacity: xml.optional_number("opacity")?,
        visible: xml.flag("visible"),
        point: xml.child("point").is_some(),
        ellipse: xml.child("ellipse").is_some(),
        capsule: xml.child("capsule").is_some(),
        polygon: xml.child("polygon").map(points).transpose()?,
        polyline: xml.child("polyline").map(points).transpose()?,
        span: xml.span(),
    })
}

/// Reads `points="0,0 8,0 8,8"`.
fn points(xml: XmlElement) -> Result<Vec<TiledPoint>, Problem> {
    let mut points = Vec::new();
    for pair in xml.string("points").split_whitespace() {
        let (x, y) = pair.split_once(',').unwrap_or((pair, ""));
        points.push(TiledPoint { x: xml.parse_number("x", x)?, y: xml.parse_number("y", y)? });
    }
    Ok(points)
}

fn image(parent: XmlElement) -> Result<XmlImage, Problem> {
    let Some(xml) = parent.child("image") else { return Ok(XmlImage::default()) };
    if xml.child("data").is_some() {
        return Err(xml.problem("an embedded image cannot be imported"));
    }
    Ok(XmlImage {
        source: xml.string("source"),
        width: xml.number("width")?,
        height: xml.number("height")?,
        transparent_colour: xml.colour("trans")?,
    })
}

fn properties(parent: XmlElement) -> TiledProperties {
    let mut properties = TiledProperties::default();
    let Some(list) = parent.child("properties") else { return properties };
    for property in list.children() {
        // A value of several lines is the element's text.
        let value = property.get("value").unwrap_or_else(|| property.text().trim().to_owned());
        let value =
            TiledValue::new(value, &property.string("type"), &property.string("propertytype"));
        properties.0.insert(property.string("name"), value);
    }
    properties
}
