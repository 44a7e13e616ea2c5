//! How the cost of a tick grows with the crowd, and so how many mobs fit into a given time. The
//! forecast, the limits and the sweep all ask here.

use crate::content::limits;

/// A part of the tick grows with the crowd to some power, and the rest grows in step with it.
#[derive(Clone, Copy, Debug)]
pub struct CostCurve {
    /// The crowd for which the two times hold.
    pub mobs: f64,
    pub steep_ms: f64,
    pub power: f64,
    pub linear_ms: f64,
}

impl CostCurve {
    /// A straight line on a log-log chart, through two crowds with their times.
    pub fn through((other_mobs, other_ms): (f64, f64), (mobs, ms): (f64, f64)) -> Self {
        let power = (ms / other_ms).ln() / (mobs / other_mobs).ln();
        Self { mobs, steep_ms: ms, power, linear_ms: 0.0 }
    }

    pub fn tick_ms(&self, mobs: u32) -> f64 {
        self.steep_ms(mobs) + self.linear_ms * f64::from(mobs) / self.mobs
    }

    pub fn steep_ms(&self, mobs: u32) -> f64 {
        self.steep_ms * (f64::from(mobs) / self.mobs).powf(self.power)
    }

    /// The most mobs whose tick takes no longer than this, by a binary search.
    pub fn most_within(&self, ms: f64) -> u32 {
        let mut fits = 0_u32;
        let mut too_many = limits::MOBS + 1;
        while too_many - fits > 1 {
            let middle = fits.midpoint(too_many);
            if self.tick_ms(middle) <= ms {
                fits = middle;
            } else {
                too_many = middle;
            }
        }
        fits
    }
}
