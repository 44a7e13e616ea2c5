//! The rules of versions 1 and 2. Only a recording of that time plays by them, so you can skip this
//! folder, and every `if self.keeps(…)` elsewhere.
//!
//! Users have stored such recordings. Nothing here may change what they play.

mod levels;
mod spacing;

pub use levels::go_back_to;
pub use spacing::OldSpacing;

use super::World;
use crate::content::Cell;

/// Something that an older version did differently.
#[derive(Clone, Copy)]
pub(super) enum OldRule {
    /// So do missiles and shockwaves, and no mob gives up on a foe that is walled in.
    BlowsPassWalls,
    /// Thinking mobs draw from the world's random numbers, so they must think in turn.
    SharedRandom,
    /// Digging opens one cell, even of water or of a building.
    DigsOneCell,
    /// A death costs points that the player does not have yet.
    DeathMakesDebt,
    /// An ambush does no more to a bounty than to any other mob.
    PlainAmbush,
    /// The digest leaves out the upgrades, and when the game ended.
    ShortDigest,
    /// Whoever appears or is moved gets a cell near by, even if a wall is between.
    PlacesAcrossWalls,
    /// Without spacing, a player who has left their route walks back to it through any wall.
    FarSteps,
    /// Beyond the flow field, the mobs of a wave walk straight at their goal.
    FarWavesWalkStraight,
    /// The limit on the spawns of one tick holds for waves too.
    WavesFillSlowly,
    /// Mobs are pushed apart one after the other.
    SpacingInTurn,
}

impl OldRule {
    fn last_version(self) -> u32 {
        use OldRule::*;
        match self {
            BlowsPassWalls | SharedRandom | DigsOneCell | DeathMakesDebt | PlainAmbush
            | ShortDigest => 1,
            PlacesAcrossWalls | FarSteps | FarWavesWalkStraight | WavesFillSlowly
            | SpacingInTurn => 2,
        }
    }
}

impl World {
    #[inline]
    pub(super) fn keeps(&self, rule: OldRule) -> bool {
        self.level.rules <= rule.last_version()
    }

    /// Where [`OldRule::PlacesAcrossWalls`] puts those who stand on the cell of a new wall.
    pub(super) fn old_refuge(&self, wall: Cell) -> Option<Cell> {
        self.map.open_near(wall, |other| other != wall)
    }

    /// Where it puts a player who comes through a portal.
    pub(super) fn old_arrival(&self, portal: Cell) -> Option<Cell> {
        self.map.open_near(portal.step(0, 1), |cell| !self.has_portal_at(cell))
    }
}
