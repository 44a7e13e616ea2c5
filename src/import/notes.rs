//! Collects what an import left out, changed or added, to tell the user.

use std::collections::{BTreeMap, BTreeSet};

/// A note names at most this many subjects, and counts the rest.
const MOST_LISTED: usize = 20;

/// For each subject of a note, the levels that it is in.
type NoteSubjects = BTreeMap<String, BTreeSet<String>>;

#[derive(Default)]
pub struct ImportNotes {
    subjects_by_reason: BTreeMap<&'static str, NoteSubjects>,
    /// The level that new notes are about.
    level: Option<String>,
    all_levels: BTreeSet<String>,
}

impl ImportNotes {
    pub(super) fn begin_level(&mut self, name: &str) {
        self.level = Some(name.to_owned());
        self.all_levels.insert(name.to_owned());
    }

    pub(super) fn end_level(&mut self) {
        self.level = None;
    }

    pub(super) fn add(&mut self, reason: &'static str, subject: impl ToString) {
        let subjects = self.subjects_by_reason.entry(reason).or_default();
        subjects.entry(subject.to_string()).or_default().extend(self.level.clone());
    }

    /// One line for each reason.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        self.subjects_by_reason.iter().map(|(reason, subjects)| self.line(reason, subjects))
    }

    fn line(&self, reason: &str, subjects: &NoteSubjects) -> String {
        let mut listed = Vec::new();
        for (subject, levels) in subjects.iter().take(MOST_LISTED) {
            listed.push(match levels.first() {
                Some(_) if levels.len() > 1 => format!("{subject} in {} levels", levels.len()),
                Some(level) if self.all_levels.len() > 1 => format!("{subject} in {level}"),
                _ => subject.clone(),
            });
        }
        if subjects.len() > MOST_LISTED {
            listed.push(format!("and {} more", subjects.len() - MOST_LISTED));
        }
        format!("{reason}: {}", listed.join(", "))
    }
}
