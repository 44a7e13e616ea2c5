//! Writing orders. A decision to move, stop or attack takes effect only when `act.rs` reads it.

use crate::content::{Cell, Facing, Point};
use crate::sim::thinking::thinker::Thinker;
use crate::sim::{Packet, Slot, World};

/// A hit does up to this fraction more or less than its species' damage.
const DAMAGE_SPREAD: f32 = 0.25;

impl Thinker<'_> {
    #[inline]
    pub fn order(&mut self, packet: Packet<&str>) {
        packet.write(self.orders);
    }

    pub fn order_move(&mut self, to: Cell) {
        let from = self.position().cell();
        self.order(Packet::Move {
            mob: self.world.mobs.id[self.slot],
            from,
            to,
            start: self.world.tick,
        });
    }

    /// Writes nothing if the order would change nothing.
    pub fn order_stop(&mut self, look_at: Option<Point>) {
        let facing = look_at.map(|point| Facing::towards(point - self.position()));
        let must_turn = facing.is_some_and(|facing| facing != self.world.mobs.facing[self.slot]);
        if self.world.mobs.is_walking(self.slot) || must_turn {
            self.order(Packet::Stop { mob: self.world.mobs.id[self.slot], facing });
        }
    }

    pub fn order_attack(&mut self, victim: Slot) {
        let luck = 1.0 + DAMAGE_SPREAD * self.random.signed();
        self.order(Packet::Attack {
            mob: self.world.mobs.id[self.slot],
            target: self.world.mobs.id[victim],
            damage: self.world.damage(self.slot) * luck,
        });
    }
}

impl World {
    pub(crate) fn order(&mut self, packet: Packet<&str>) {
        packet.write(&mut self.orders);
    }
}
