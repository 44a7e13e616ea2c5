//! What the plain searches draw for the overlay. They keep no record of their checks, so those are
//! found again here.

use super::enemies::EnemyLists;
use super::grid::Grid;
use super::naive::NaiveSearch;
use super::rtree::{Entry, Rtree};
use super::tracker::{MARGIN, Tracker};
use super::{SearchVariant, explain_checks};
use crate::content::{Area, Point};
use crate::techniques::sketch::{Fact, Meaning, Sketch, Subject};
use rstar::{AABB, Envelope, ParentNode, RTreeNode};

/// Where the subject stands and how far it looks, if it does.
fn view_of(subject: Subject) -> Option<(Point, f32)> {
    let scene = subject.world.scene();
    let mob = subject.mob.filter(|&mob| scene.looks(mob))?;
    Some((scene.position(mob), scene.range(mob)))
}

impl SearchVariant for NaiveSearch {
    fn is_stateless(&self) -> bool {
        true
    }

    fn explain(&self, subject: Subject, sketch: &mut dyn Sketch) {
        explain_checks(subject, subject.world.mobs.slots(), sketch);
    }
}

impl SearchVariant for EnemyLists {
    fn is_stateless(&self) -> bool {
        true
    }

    fn explain(&self, subject: Subject, sketch: &mut dyn Sketch) {
        let scene = subject.world.scene();
        let is_enemy = |&other: &_| subject.mob.is_some_and(|mob| scene.are_enemies(mob, other));
        explain_checks(subject, scene.slots().filter(is_enemy), sketch);
    }
}

impl SearchVariant for Rtree {
    fn is_stateless(&self) -> bool {
        true
    }

    fn explain(&self, subject: Subject, sketch: &mut dyn Sketch) {
        if self.tree.size() > 0 {
            draw_boxes(self.tree.root(), subject, sketch);
        }
        let Some((centre, range)) = view_of(subject) else {
            return explain_checks(subject, [], sketch);
        };
        sketch.circle(centre, range, Meaning::Query);
        explain_checks(subject, self.within(range, centre), sketch);
    }
}

/// Draws the box of `node` and then the boxes inside it, if they are on the screen.
fn draw_boxes(node: &ParentNode<Entry>, subject: Subject, sketch: &mut dyn Sketch) {
    let bounds = node.envelope();
    let near = subject.visible.corner;
    let far = subject.visible.far_corner();
    if !bounds.intersects(&AABB::from_corners([near.x, near.y], [far.x, far.y])) {
        return;
    }
    let is_visited = view_of(subject)
        .is_some_and(|(centre, range)| bounds.distance_2(&[centre.x, centre.y]) <= range * range);
    let meaning = if is_visited { Meaning::VisitedTreeBox } else { Meaning::TreeBox };
    let [left, top] = bounds.lower();
    let [right, bottom] = bounds.upper();
    let size = Point::new(right - left, bottom - top);
    sketch.rectangle(Area { corner: Point::new(left, top), size }, meaning);

    for child in node.children() {
        if let RTreeNode::Parent(child) = child {
            draw_boxes(child, subject, sketch);
        }
    }
}

impl SearchVariant for Grid {
    fn is_stateless(&self) -> bool {
        true
    }

    fn explain(&self, subject: Subject, sketch: &mut dyn Sketch) {
        let mut draw = |centre: Point, range: f32, meaning: Meaning| {
            let mut inside = Vec::new();
            let (rows, columns) = self.around(centre, range);
            for row in rows {
                for column in columns.clone() {
                    let corner = Point::new(column as f32, row as f32) * self.side;
                    sketch.rectangle(
                        Area { corner, size: Point::new(self.side, self.side) },
                        meaning,
                    );
                    inside.extend_from_slice(&self.buckets[row * self.columns + column]);
                }
            }
            inside
        };
        let screen = subject.visible;
        draw(screen.centre(), screen.size.x.max(screen.size.y) / 2.0, Meaning::GridCell);
        let checked =
            view_of(subject).map(|(centre, range)| draw(centre, range, Meaning::VisitedGridCell));
        explain_checks(subject, checked.unwrap_or_default(), sketch);
    }
}

impl SearchVariant for Tracker {
    fn explain(&self, subject: Subject, sketch: &mut dyn Sketch) {
        let Some(mob) = subject.mob else { return };

        let tracked = &self.lists.tracked[mob];
        sketch.fact(Fact::Tracked, tracked.len() as u64);
        for &other in tracked {
            sketch.link(other, Meaning::Tracked);
            sketch.circle(self.anchors.positions[other], MARGIN, Meaning::Margin);
        }
        sketch.circle(self.anchors.positions[mob], MARGIN, Meaning::OwnMargin);

        let eligible = &self.lists.eligible[mob];
        sketch.fact(Fact::Eligible, eligible.len() as u64);
        for &other in eligible {
            sketch.link(other, Meaning::Eligible);
        }
        explain_checks(subject, eligible.iter().copied(), sketch);
    }
}
