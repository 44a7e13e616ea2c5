//! Finds a sheet's idle, walk and attack for each facing, from the names of its tags.

use crate::content::{Animation, Facing};
use crate::import::names;
use enum_map::EnumMap;

/// Of two tags for one animation, the one whose word is earlier here is used.
const ANIMATION_WORDS: [(&str, Animation); 14] = [
    ("attack", Animation::Attack),
    ("atk", Animation::Attack),
    ("slash", Animation::Attack),
    ("swing", Animation::Attack),
    ("punch", Animation::Attack),
    ("shoot", Animation::Attack),
    ("idle", Animation::Idle),
    ("stand", Animation::Idle),
    ("walk", Animation::Walk),
    ("run", Animation::Walk),
    ("move", Animation::Walk),
    ("moving", Animation::Walk),
    ("fly", Animation::Walk),
    ("swim", Animation::Walk),
];
/// A facing that a sheet lacks is drawn as its first one, so the best to stand in comes first.
const FACING_ORDER: [Facing; 4] = [Facing::South, Facing::East, Facing::West, Facing::North];

/// Named frames, by their indexes in the sheet.
pub struct SheetTag {
    pub name: String,
    pub frames: Vec<usize>,
}

/// The frames of one facing. Each animation has at least one.
pub struct FacingRow {
    pub facing: Facing,
    pub animations: EnumMap<Animation, Vec<usize>>,
}

/// A tag whose name was understood.
#[derive(Clone)]
struct KnownTag<'a> {
    tag: &'a SheetTag,
    /// A tag that names only a facing has none.
    animation: Option<Animation>,
    facing: Option<Facing>,
    /// The lowest is the best: its word's place in the list, and how many words it has.
    rank: (usize, usize),
    /// Its words that name neither of those.
    rest: Vec<String>,
}

pub struct TagChooser<'a> {
    all: &'a [SheetTag],
    known: Vec<KnownTag<'a>>,
    used: Vec<&'a SheetTag>,
}

impl<'a> TagChooser<'a> {
    /// There must be at least one tag.
    pub fn new(all: &'a [SheetTag]) -> Self {
        let known: Vec<KnownTag> = all.iter().filter_map(KnownTag::new).collect();
        // In `Stand Up` and `Lie Down`, the word is no facing. A real one has a tag like it beside it.
        let has_other_view = |tag: &KnownTag| known.iter().any(|other| tag.is_other_view_of(other));
        let has_north =
            known.iter().any(|tag| tag.facing == Some(Facing::North) && has_other_view(tag));
        let is_real = |tag: &KnownTag| match (tag.facing, tag.animation) {
            (Some(Facing::North), Some(_)) => has_north,
            (Some(Facing::North | Facing::South), None) => {
                tag.rest.is_empty() || has_other_view(tag)
            }
            _ => true,
        };
        let mut known: Vec<KnownTag> = known.iter().filter(|tag| is_real(tag)).cloned().collect();
        known.sort_by_key(|tag| tag.rank);
        Self { all, known, used: Vec::new() }
    }

    /// A sheet that names no facing faces East.
    pub fn rows(&mut self) -> Vec<FacingRow> {
        let is_named = |&facing: &Facing| self.known.iter().any(|tag| tag.facing == Some(facing));
        let mut facings: Vec<Facing> = FACING_ORDER.into_iter().filter(is_named).collect();
        let has_side = facings.contains(&Facing::East) || facings.contains(&Facing::West);
        // Beside `walk_up` and `walk_down`, a plain `walk` is the view from the side.
        let has_plain_walk = self.find(Some(Animation::Walk), None).is_some();
        if facings.is_empty() || (!has_side && has_plain_walk) {
            facings.insert(usize::from(facings.first() == Some(&Facing::South)), Facing::East);
        }
        facings.into_iter().map(|facing| self.row(facing)).collect()
    }

    /// The names of the tags that no row has needed.
    pub fn unused(&self) -> impl Iterator<Item = &str> {
        let is_used = |tag: &SheetTag| self.used.iter().any(|&used| std::ptr::eq(used, tag));
        self.all.iter().filter(move |tag| !is_used(tag)).map(|tag| tag.name.as_str())
    }

    fn row(&mut self, facing: Facing) -> FacingRow {
        let own = |animation| self.find(Some(animation), Some(facing));
        let plain = |animation| self.find(Some(animation), None);
        let facing_only = self.find(None, Some(facing));

        let walk = own(Animation::Walk).or(facing_only).or(plain(Animation::Walk));
        let mut idle =
            own(Animation::Idle).or(facing_only.filter(|_| own(Animation::Walk).is_some()));
        // A mob that stops should keep its facing, so a plain `idle` may not replace that.
        if idle.is_none()
            && (own(Animation::Walk).or(facing_only).is_none() || facing == Facing::South)
        {
            idle = plain(Animation::Idle);
        }
        let attack = own(Animation::Attack).or(plain(Animation::Attack));
        let is_unknown = |tag: &&SheetTag| !self.known.iter().any(|it| std::ptr::eq(it.tag, *tag));
        let other = || self.all.iter().find(is_unknown).or(attack).unwrap_or(&self.all[0]);
        let walk = walk.or(idle).unwrap_or_else(other);
        self.used.extend([Some(walk), idle, attack].into_iter().flatten());

        let idle = idle.map_or_else(|| vec![walk.frames[0]], |tag| tag.frames.clone());
        let attack = attack.map_or_else(|| idle.clone(), |tag| tag.frames.clone());
        FacingRow { facing, animations: EnumMap::from_array([idle, walk.frames.clone(), attack]) }
    }

    fn find(&self, animation: Option<Animation>, facing: Option<Facing>) -> Option<&'a SheetTag> {
        let found = self.known.iter().find(|it| it.animation == animation && it.facing == facing);
        found.map(|known| known.tag)
    }
}

impl<'a> KnownTag<'a> {
    fn new(tag: &'a SheetTag) -> Option<Self> {
        let mut words = Vec::new();
        let mut place_in_list = ANIMATION_WORDS.len();
        for word in names::words_of(&tag.name) {
            // `walking` and `walkdown` are both a walk, and the second has a facing too.
            match ANIMATION_WORDS.iter().position(|(known, _)| word.starts_with(known)) {
                Some(place) => {
                    place_in_list = place_in_list.min(place);
                    let rest = &word[ANIMATION_WORDS[place].0.len()..];
                    words.extend((rest.len() > 1).then(|| rest.to_owned()));
                }
                None => words.push(word),
            }
        }
        let animation = ANIMATION_WORDS.get(place_in_list).map(|&(_, animation)| animation);
        let facings: Vec<Facing> =
            words.iter().filter_map(|word| names::facing_named(word)).collect();
        let is_diagonal = facings.len() > 1 || words.iter().any(|word| is_diagonal(word));
        // `hurt_left` is no walk, but `left` and `hero-left` may be.
        let is_only_a_facing =
            facings.len() == 1 && !words.iter().any(|word| is_other_action(word));
        if is_diagonal || (animation.is_none() && !is_only_a_facing) {
            return None;
        }
        Some(Self {
            tag,
            animation,
            facing: facings.first().copied(),
            rank: (place_in_list, words.len()),
            rest: words.into_iter().filter(|word| names::facing_named(word).is_none()).collect(),
        })
    }

    fn is_other_view_of(&self, other: &Self) -> bool {
        self.rank.0 == other.rank.0 && self.rest == other.rest && self.facing != other.facing
    }
}

fn is_diagonal(word: &str) -> bool {
    let sides = ["east", "west", "left", "right", "e", "w"];
    let mut halves = ["north", "south", "up", "down", "n", "s"].into_iter();
    halves.any(|half| word.strip_prefix(half).is_some_and(|rest| sides.contains(&rest)))
}

fn is_other_action(word: &str) -> bool {
    let actions = [
        "hurt", "hit", "die", "death", "dead", "jump", "fall", "roll", "dash", "climb", "crouch",
        "sit", "sleep", "cast", "pick", "look", "knock", "get",
    ];
    actions.iter().any(|action| word.starts_with(action))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn up_and_down_are_facings_only_beside_another_view() {
        for (names, facings, unused) in [
            ("idle,walk,Power Up,Stand Up,Lie Down", vec![Facing::East], 3),
            ("walk,walk_up,Power Up", vec![Facing::East, Facing::North], 1),
            ("idle_down,walk_down", vec![Facing::South], 0),
        ] {
            let tag = |name: &str| SheetTag { name: name.to_owned(), frames: vec![0] };
            let tags: Vec<SheetTag> = names.split(',').map(tag).collect();
            let mut chooser = TagChooser::new(&tags);
            let found: Vec<Facing> = chooser.rows().iter().map(|row| row.facing).collect();
            assert_eq!((found, chooser.unused().count()), (facings, unused), "{names}");
        }
    }
}
