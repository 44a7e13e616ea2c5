//! How a variant shows what it has stored. It draws shapes into a [`Sketch`] and says what each
//! one means. The window chooses the colours, so a variant needs to know nothing about it.

use super::hover::mask::AlphaBits;
use crate::content::{Area, Cell, Graphic, Point};
use crate::sim::{Slot, World};
use enum_map::{Enum, EnumMap};
use std::sync::Arc;

/// What a variant is asked to explain.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub world: &'a World,
    /// The mob that the user has chosen.
    pub mob: Option<Slot>,
    /// The part of the map on the screen. Shapes outside it may be left out.
    pub visible: Area,
}

pub trait Sketch {
    fn rectangle(&mut self, area: Area, meaning: Meaning);
    fn circle(&mut self, centre: Point, radius: f32, meaning: Meaning);
    /// A line from the subject to another entity.
    fn link(&mut self, other: Slot, meaning: Meaning);
    /// The next place in the storage of the subject's route.
    fn cell(&mut self, cell: Cell, meaning: Meaning);
    /// The next entry of a cache. The most recently used comes first.
    fn cached(&mut self, graphic: &Arc<Graphic>, mask: &Arc<AlphaBits>, meaning: Meaning);
    fn fact(&mut self, fact: Fact, value: u64);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// A box of the R-tree.
    TreeBox,
    /// A box that the subject's query opened.
    VisitedTreeBox,
    /// The circle that the subject asked the R-tree about.
    Query,
    /// The box around the mobs of one patch.
    PatchBox,
    /// How far the subject's shortlist reaches.
    ListRange,
    GridCell,
    /// A cell that the subject looked into.
    VisitedGridCell,
    /// The circle around the anchor of a mob that the subject tracks.
    Margin,
    /// The circle around the subject's own anchor.
    OwnMargin,
    /// An entity that the subject checked in the last tick.
    Checked,
    /// An entity on the subject's `tracked` list.
    Tracked,
    /// An entity on the subject's `eligible` list.
    Eligible,
    /// A step of the route that has been taken.
    Walked,
    /// A step of the route that is still to be taken.
    Ahead,
    /// A place past the end of the route. It is never read.
    Stale,
    /// A cache entry that the present map uses.
    Current,
    /// A cache entry that stays only until its room is needed.
    Reclaimable,
}

/// A number that goes with a picture. A variant states only those that it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum)]
pub enum Fact {
    /// The subject's share of the counter `search.checks` in the last tick. It can be more than
    /// the [`Meaning::Checked`] links, because a search may check an entity twice.
    Checks,
    Tracked,
    Eligible,
    /// 1 if the subject has a shortlist, and 0 if it looks into the grids instead.
    Shortlists,
    RouteIndex,
    RouteTotal,
    CacheCapacity,
}

/// A sketch that keeps all that is drawn into it.
#[derive(Default)]
pub struct Drawing {
    pub rectangles: Vec<(Area, Meaning)>,
    /// Each has its centre and its radius.
    pub circles: Vec<(Point, f32, Meaning)>,
    pub links: Vec<(Slot, Meaning)>,
    pub cells: Vec<(Cell, Meaning)>,
    pub cached: Vec<CachedGraphic>,
    facts: EnumMap<Fact, Option<u64>>,
}

pub struct CachedGraphic {
    pub graphic: Arc<Graphic>,
    pub mask: Arc<AlphaBits>,
    pub meaning: Meaning,
}

impl Drawing {
    pub fn value(&self, fact: Fact) -> Option<u64> {
        self.facts[fact]
    }

    /// The entities at the far end of the links with this meaning.
    pub fn linked(&self, meaning: Meaning) -> impl Iterator<Item = Slot> {
        let links = self.links.iter().filter(move |&&(_, drawn_as)| drawn_as == meaning);
        links.map(|&(other, _)| other)
    }
}

impl Sketch for Drawing {
    fn rectangle(&mut self, area: Area, meaning: Meaning) {
        self.rectangles.push((area, meaning));
    }

    fn circle(&mut self, centre: Point, radius: f32, meaning: Meaning) {
        self.circles.push((centre, radius, meaning));
    }

    fn link(&mut self, other: Slot, meaning: Meaning) {
        self.links.push((other, meaning));
    }

    fn cell(&mut self, cell: Cell, meaning: Meaning) {
        self.cells.push((cell, meaning));
    }

    fn cached(&mut self, graphic: &Arc<Graphic>, mask: &Arc<AlphaBits>, meaning: Meaning) {
        self.cached.push(CachedGraphic { graphic: graphic.clone(), mask: mask.clone(), meaning });
    }

    fn fact(&mut self, fact: Fact, value: u64) {
        self.facts[fact] = Some(value);
    }
}
