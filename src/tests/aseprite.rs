//! Each of Aseprite's export options gives a tag the frames that it has in the sprite.

use super::importing::{Workshop, case_file, imported_case};
use super::sheets::{frame, graphic, indexes, workshop};
use crate::content::files::Place;
use crate::content::{Animation, Facing, Image, Texels};
use serde_json::{Value, json};

const ANIMATIONS: [Animation; 3] = [Animation::Idle, Animation::Walk, Animation::Attack];

/// For each frame of each animation, the first frame of the sheet that has its colour.
fn frames_of_case(name: &str) -> [Vec<u32>; 3] {
    let place = Place::Disk(case_file(&format!("aseprite/{name}.png")));
    let (_, sheet) = Image::new(&place, place.read().unwrap()).unwrap();
    let graphic = graphic(&imported_case(&format!("aseprite/{name}.json")).0, name);
    let bitmap = graphic.image.decode();
    let index_of = |frame: &Texels| {
        let colour = bitmap.get(frame.x + 8, frame.y + 8);
        (0..).find(|index| sheet.get(index * 16 + 8, 8) == colour).unwrap()
    };
    ANIMATIONS.map(|it| graphic.frames(it, Facing::East).iter().map(index_of).collect())
}

#[test]
fn split_tags_and_several_sprites_keep_their_frames() {
    assert_eq!(frames_of_case("moth"), [&[0][..], &[0, 2, 3], &[4, 5]]);
    assert_eq!(frames_of_case("nested"), [[0, 1], [2, 3], [8, 9]]);
    assert_eq!(frames_of_case("multi"), [[0, 1], [2, 3], [4, 5]]);
    assert_eq!(frames_of_case("gap"), [[0, 1], [2, 3], [4, 5]]);
}

#[test]
fn inner_padding_does_not_hide_a_hop() {
    let graphic = graphic(&imported_case("aseprite/pad.json").0, "pad");
    let bitmap = graphic.image.decode();
    let mut corners = Vec::new();
    for &frame in graphic.frames(Animation::Walk, Facing::East) {
        let figure = bitmap.visible_part(frame).unwrap();
        corners.push((frame.height, figure.x - frame.x, figure.y - frame.y));
    }
    assert_eq!(corners, [(16, 6, 12), (16, 6, 8)]);
}

/// Imports a sheet whose frames have these names, which commas separate. `tags` is like `walk 0 3`.
fn try_sheet(names: &str, tags: &str) -> Result<Workshop, String> {
    let mut frames = Vec::new();
    for (index, name) in (0..).zip(names.split(',')) {
        let mut frame = frame(index);
        frame["filename"] = name.into();
        frames.push(frame);
    }
    let tag = |text: &str| {
        let words: Vec<&str> = text.split(' ').collect();
        let [from, to] = [words[1], words[2]].map(|word| word.parse::<u8>().unwrap());
        json!({"name": words[0], "from": from, "to": to})
    };
    let tags: Vec<Value> = tags.split(',').map(tag).collect();
    let shop = workshop();
    let meta = json!({"image": "art.png", "frameTags": tags});
    shop.write("imp.json", json!({"frames": frames, "meta": meta}).to_string());
    shop.try_import(&["imp.json"]).map(|_| shop)
}

#[test]
fn the_names_of_the_frames_say_which_are_the_walk() {
    for (names, tags, walk) in [
        // Ignore Empty, with an empty frame in the middle, and at the start.
        ("a 0.ase,a 2.ase,a 3.ase,a 4.ase", "idle 0 1,walk 2 3,die 4 5", &[1, 2][..]),
        ("a 1.ase,a 2.ase,a 3.ase", "idle 0 1,walk 2 3", &[1, 2]),
        // Split Tags: with one frame, with only one tag, and with Ignore Empty.
        ("a #idle2.ase,a #walk1.ase", "idle2 3 3,walk1 7 7", &[1]),
        ("a #walk 0.ase,a #walk 1.ase", "idle 0 1,walk 2 3", &[0, 1]),
        ("a #idle 1.ase,a #walk 0.ase,a #walk 2.ase", "idle 0 1,walk 2 4", &[1, 2]),
        // A sprite that is named like one of its tags.
        ("walk 0.ase,walk 1.ase,walk 2.ase", "idle 0 0,walk 1 2", &[1, 2]),
        // Several sprites, whose titles say what their tags do not.
        ("idle 0.ase,idle 1.ase,walk 0.ase,walk 1.ase", "up 0 0,side 1 1,up 0 0,side 1 1", &[3]),
        ("idle #side 0.ase,idle #side 1.ase,walk #side 0.ase", "side 0 1,side 0 1", &[2]),
        // Other patterns for the names.
        ("0,1,2", "idle 0 0,walk 1 2", &[1, 2]),
        ("a001,a002,a003", "idle 0 0,walk 1 2", &[1, 2]),
        (",,", "idle 0 0,walk 1 2", &[1, 2]),
        ("_0,walk_0,step_0,walk_2", "walk 1 3,step 2 2", &[1, 2, 3]),
        ("idle_0,walk_0,walk_1", "idle 0 0,walk 5 6", &[1, 2]),
    ] {
        let shop = try_sheet(names, tags).unwrap_or_else(|message| panic!("{names}: {message}"));
        assert_eq!(indexes(&graphic(&shop, "imp"), Animation::Walk, Facing::East), walk, "{names}");
    }
}

#[test]
fn names_that_cannot_tell_are_refused_with_the_option_to_change() {
    for (names, tags, option) in [
        ("0,0,1", "idle 0 0,walk 1 2", "without Split Tags"),
        (",,", "idle 0 1,walk 2 3", "Ignore Empty"),
        ("a 1.ase,a 2.ase,a 3.ase", "idle 0 0,walk 1 2", "Ignore Empty"),
        ("a 0.ase,a 1.ase", "idle 0 1,walk 2 3", "All Frames"),
        ("a 0.ase,a 1.ase,b 0.ase,b 1.ase", "idle 0 0,walk 1 1", "one sprite"),
        ("walk_1,step_0", "walk 0 2,step 2 2", "Ignore Empty"),
    ] {
        let Err(message) = try_sheet(names, tags) else { panic!("accepted: {names}") };
        assert!(message.contains(option) && message.contains("imp.json"), "{names}: {message}");
    }
}

#[test]
fn slices_on_one_canvas_are_its_frames() {
    let slice = |name: &str, x: u8, w: u8| json!({"name": name, "keys": [{"frame": 0, "bounds": {"x": x, "y": 0, "w": w, "h": 2}}]});
    let shop = workshop();
    let import_with = |slices: Value| {
        let canvas = json!({"frame": {"x": 0, "y": 0, "w": 24, "h": 2}});
        let meta = json!({"image": "art.png", "slices": slices});
        shop.write("imp.json", json!({"frames": [canvas], "meta": meta}).to_string());
        shop.import(&["imp.json"])
    };
    import_with(json!([slice("walk_2", 6, 2), slice("idle", 0, 2), slice("walk_1", 10, 2)]));
    let graphic = graphic(&shop, "imp");
    let red_of = |frame: &Texels| graphic.image.decode().get(frame.x, frame.y)[0];
    assert_eq!(
        Vec::from_iter(graphic.frames(Animation::Walk, Facing::East).iter().map(red_of)),
        [5, 3]
    );

    let notes = import_with(json!([slice("body", 0, 8), slice("blow", 6, 4)]));
    assert!(notes.contains("slices mean nothing here: imp.json"), "{notes}");
}
