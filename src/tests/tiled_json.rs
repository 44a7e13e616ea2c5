//! A Tiled map gives the same level as JSON and as XML.

use super::importing::{Workshop, assert_any_encoding_works, encodings, walls};
use super::tiled;
use serde_json::{Value, json};

const GIDS: [u32; 8] = [1, 2, 0x8000_0006, 4, 3, 0x6000_0005, 0, 1];

const XML_OBJECTS: &str = r##"<group name="things" offsetx="2" opacity="0.5" tintcolor="#80ff0000">
    <objectgroup name="o">
        <object id="1" name="player" x="4" y="4"><point/></object>
        <object id="2" template="sets/imp.tx" x="16" y="16">
            <properties><property name="respawn" type="float" value="2.5"/></properties></object>
        <object id="3" type="wall" x="24" y="8"><polygon points="0,0 8,0 8,8 0,8"/></object>
        <object id="4" gid="1" x="0" y="0" width="16" height="8" rotation="90"/>
    </objectgroup>
    <imagelayer name="i" offsety="3" repeatx="1"><image source="art &amp; more.png"/></imagelayer>
</group>"##;

fn json_objects() -> Value {
    let square = json!([{"x": 0, "y": 0}, {"x": 8, "y": 0}, {"x": 8, "y": 8}, {"x": 0, "y": 8}]);
    json!({"type": "group", "name": "things", "offsetx": 2, "opacity": 0.5, "tintcolor": "#80ff0000", "layers": [
        {"type": "objectgroup", "name": "o", "objects": [
            {"id": 1, "name": "player", "x": 4, "y": 4, "point": true},
            {"id": 2, "template": "sets/imp.tx", "x": 16, "y": 16,
             "properties": [{"name": "respawn", "type": "float", "value": 2.5}]},
            {"id": 3, "type": "wall", "x": 24, "y": 8, "polygon": square},
            {"id": 4, "gid": 1, "x": 0, "y": 0, "width": 16, "height": 8, "rotation": 90},
        ]},
        {"type": "imagelayer", "name": "i", "offsety": 3, "repeatx": true, "image": "art & more.png"},
    ]})
}

fn json_tileset() -> Value {
    let shape =
        |width, height| json!({"objects": [{"x": 0, "y": 0, "width": width, "height": height}]});
    json!({
        "name": "art", "tilewidth": 8, "tileheight": 8, "margin": 1, "spacing": 2, "columns": 3,
        "image": "../art & more.png", "transparentcolor": "#ff00ff",
        "tiles": [
            {"id": 1, "properties": [{"name": "collides", "type": "bool", "value": true}]},
            {"id": 2, "type": "Wall"},
            {"id": 3, "objectgroup": shape(8, 6)},
            {"id": 4, "objectgroup": shape(2, 2), "animation": [{"tileid": 4, "duration": 9}]},
        ],
    })
}

/// `tiles` has the fields that hold the first layer's tiles.
fn json_map(mut tiles: Value) -> Value {
    tiles["type"] = "tilelayer".into();
    tiles["width"] = 4.into();
    tiles["height"] = 2.into();
    json!({
        "orientation": "orthogonal", "width": 4, "height": 2, "tilewidth": 8, "tileheight": 8,
        "infinite": tiles.get("chunks").is_some(),
        "tilesets": [{"firstgid": 1, "source": "sets/art.tsx"}],
        "layers": [tiles, json_objects()],
    })
}

pub fn map_with_objects() -> Value {
    json_map(json!({"data": GIDS}))
}

fn workshop() -> Workshop {
    let shop = tiled::workshop();
    shop.write("sets/art.tsj", json_tileset().to_string());
    let imp = json!({"type": "Enemy", "name": "Imp", "gid": 6, "width": 8, "height": 8,
                     "properties": [{"name": "count", "type": "int", "value": 3}]});
    let template = json!({"tileset": {"firstgid": 1, "source": "art.tsj"}, "object": imp});
    shop.write("sets/imp.tj", template.to_string());
    shop
}

fn level_text(shop: &Workshop, file: &str, text: &str) -> String {
    shop.write(file, text);
    shop.import(&[file]);
    shop.read("pack/levels/a.ron")
}

#[test]
fn both_forms_give_one_level_in_each_encoding_and_compression_and_in_any_mix() {
    let shop = workshop();
    let csv = GIDS.map(|gid| gid.to_string()).join(",");
    let mut forms = vec![("encoding=\"csv\"".to_owned(), csv, json!({}), json!(GIDS))];
    for (how, text) in encodings(&GIDS) {
        let attributes = format!("encoding=\"base64\" compression=\"{how}\"");
        forms.push((
            attributes,
            text.clone(),
            json!({"encoding": "base64", "compression": how}),
            json!(text),
        ));
    }
    for is_infinite in [false, true] {
        let mut levels = Vec::new();
        for (attributes, mut text, mut fields, data) in forms.clone() {
            if is_infinite {
                text = format!("<chunk x=\"-4\" y=\"0\" width=\"4\" height=\"2\">{text}</chunk>");
                fields["chunks"] =
                    json!([{"x": -4, "y": 0, "width": 4, "height": 2, "data": data}]);
            } else {
                fields["data"] = data;
            }
            let layer =
                format!("<layer width=\"4\" height=\"2\"><data {attributes}>{text}</data></layer>");
            let xml = tiled::map(
                &format!("infinite=\"{}\"", u8::from(is_infinite)),
                &(layer + XML_OBJECTS),
            );
            for (file, map) in [("a.tmx", xml), ("a.tmj", json_map(fields).to_string())] {
                levels.push(level_text(&shop, file, &map));
                let with_json_parts = map.replace("art.tsx", "art.tsj").replace("imp.tx", "imp.tj");
                levels.push(level_text(&shop, file, &with_json_parts));
            }
        }
        assert!(
            levels[0].contains("count: 3") && levels[0].contains("respawn: 2.5"),
            "{}",
            levels[0]
        );
        for level in &levels {
            assert_eq!(*level, levels[0]);
        }
    }
}

#[test]
fn a_json_map_may_be_saved_in_any_encoding() {
    assert_any_encoding_works(&workshop(), &map_with_objects(), "pack/levels/a.ron");
}

#[test]
fn a_map_from_before_tiled_1_2_keeps_its_properties() {
    let shop = workshop();
    let mut map = json_map(json!({"data": [1, 2, 3, 1, 1, 1, 1, 1], "properties": {"music": "a"}}));
    map["layers"][1]["layers"] = json!([]);
    map["tilesets"] = json!([{
        "firstgid": 1, "tilewidth": 8, "tileheight": 8, "image": "art & more.png",
        "tiles": {"2": {"type": "wall"}}, "tileproperties": {"1": {"solid": true}},
    }]);
    shop.write("a.json", map.to_string());
    assert!(shop.import(&["a.json"]).contains("\"music\""));
    assert_eq!(walls(&shop.level("a")), [".##.", "...."]);
}

#[test]
fn broken_or_oversized_json_is_refused_with_its_place_and_cause() {
    let shop = workshop();
    let good = format!("{:#}", map_with_objects());
    let huge_layer = json!({"type": "tilelayer", "width": 8192, "height": 8192, "data": ""});
    let mut two_huge_layers = map_with_objects();
    two_huge_layers["layers"] = json!([huge_layer, huge_layer]);
    for (text, cause) in [
        (
            good.replacen("\"height\": 2", "\"height\": \"2\"", 1),
            "a.tmj:2:15: not a valid Tiled map",
        ),
        (good.replacen("\"height\": 2", "\"height\": 99999", 1), "limit of 8192"),
        (good.replace("\"offsetx\": 2", "\"offsetx\": 1e30"), "must be a number from"),
        (good.replace("orthogonal", "isometric"), "only orthogonal"),
        (good.replace("art.tsx", "gone.tsj"), "there is no file"),
        (String::new(), "a.tmj: the file is empty"),
        (format!("// Mine\n{good}"), "a.tmj:1:1: not a valid Tiled map"),
        (good[..good.len() / 2].to_owned(), "EOF"),
        (json_map(json!({"data": [1, 2]})).to_string(), "there are 2 tiles here, for 8 cells"),
        (two_huge_layers.to_string(), "limit of 67108864"),
        ("{\"layers\": [".repeat(99_999), "limit of 64"),
        (format!("{{\"layers\": [{}", "{},".repeat(2_000_001)), "limit of 2000000"),
    ] {
        shop.write("a.tmj", text);
        let message = shop.try_import(&["a.tmj"]).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}
