//! The limit on the routes of one tick.

const MIN_ROUTES_PER_TICK: usize = 32;
/// A tick may plan one more route for every this many entities.
const ENTITIES_PER_EXTRA_ROUTE: usize = 50;

/// How many more routes may be asked for in this tick. Without a limit, a crowd that wakes all at
/// once would make one very slow tick.
#[derive(Clone, Copy)]
pub(crate) struct RouteBudget {
    pub routes_left: usize,
}

/// A mob needs a route, but this tick's budget is spent.
pub(crate) struct MustWait;

impl RouteBudget {
    pub fn new(entities: usize) -> Self {
        Self { routes_left: MIN_ROUTES_PER_TICK + entities / ENTITIES_PER_EXTRA_ROUTE }
    }

    pub fn spend_one(&mut self) -> Result<(), MustWait> {
        if self.routes_left == 0 {
            return Err(MustWait);
        }
        self.routes_left -= 1;
        Ok(())
    }
}
