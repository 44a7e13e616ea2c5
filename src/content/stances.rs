//! Factions, and who fights whom.

/// An index into a level's factions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FactionId(pub u16);

/// Which factions are hostile to which. Hostility is mutual, and a faction may fight itself.
#[derive(Clone, Debug, PartialEq)]
pub struct Stances {
    factions: usize,
    /// A square table, with one row for each faction.
    hostile: Vec<bool>,
}

impl Stances {
    pub fn all_neutral(factions: usize) -> Self {
        Self { factions, hostile: vec![false; factions * factions] }
    }

    #[inline]
    pub fn hostile(&self, a: FactionId, b: FactionId) -> bool {
        self.enemies_of(a)[usize::from(b.0)]
    }

    /// For each faction, whether it is hostile to this one.
    #[inline]
    pub fn enemies_of(&self, faction: FactionId) -> &[bool] {
        let row_start = usize::from(faction.0) * self.factions;
        &self.hostile[row_start..][..self.factions]
    }

    pub fn set(&mut self, a: FactionId, b: FactionId, hostile: bool) {
        let a = usize::from(a.0);
        let b = usize::from(b.0);
        self.hostile[a * self.factions + b] = hostile;
        self.hostile[b * self.factions + a] = hostile;
    }

    /// Each hostile pair, once.
    pub fn pairs(&self) -> impl Iterator<Item = (FactionId, FactionId)> {
        let count = self.factions as u16;
        let pairs =
            (0..count).flat_map(move |a| (a..count).map(move |b| (FactionId(a), FactionId(b))));
        pairs.filter(|&(a, b)| self.hostile(a, b))
    }
}
