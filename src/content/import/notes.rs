//! What an import left out, changed or made up, grouped by reason.

use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Notes(BTreeMap<&'static str, BTreeSet<String>>);

impl Notes {
    pub(super) fn add(&mut self, reason: &'static str, subject: impl ToString) {
        self.0.entry(reason).or_default().insert(subject.to_string());
    }

    pub fn lines(&self) -> impl Iterator<Item = String> {
        const LISTED: usize = 20;
        self.0.iter().map(|(reason, subjects)| {
            let mut listed = Vec::from_iter(subjects.iter().take(LISTED).cloned());
            if subjects.len() > LISTED {
                listed.push(format!("and {} more", subjects.len() - LISTED));
            }
            format!("{reason}: {}", listed.join(", "))
        })
    }
}
