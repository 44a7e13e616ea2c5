//! Chooses the file of the pack that each new level or sheet goes to.

use crate::content::Problem;
use crate::content::files::{Existing, Place};
use std::collections::HashMap;
use std::path::PathBuf;

/// One folder of RON files.
pub struct TargetFolder {
    folder: Place,
    existing: Existing,
    /// Its files from before the import, by their stems.
    old_files: HashMap<String, Place>,
    /// The source of each new file. Names are in lower case, since some systems ignore the case.
    sources: HashMap<String, Place>,
}

/// The name of a file's level or species. A pack ignores files that begin with a dot.
pub fn name_of(file: &Place) -> String {
    file.stem().trim_start_matches('.').to_owned()
}

impl TargetFolder {
    pub fn new(folder: PathBuf, existing: Existing) -> Self {
        let folder = Place::Disk(folder);
        let old_files = folder.ron_files().into_iter().map(|file| (file.stem(), file)).collect();
        Self { folder, existing, old_files, sources: HashMap::new() }
    }

    /// The file for what is called `name`, and comes from `source`.
    pub fn claim(&mut self, name: &str, source: &Place) -> Result<Place, Problem> {
        if name.is_empty() || name.starts_with('.') || name.contains(['/', '\\']) {
            let problem = Problem::in_file(
                source,
                format!("{name:?} cannot be the name of a file in a pack"),
            );
            return Err(problem.help("rename it".to_owned()));
        }
        if let Some(earlier) = self.sources.insert(name.to_lowercase(), source.clone()) {
            let problem =
                Problem::in_file(source, format!("{earlier} gives the name {name:?} too"));
            return Err(problem.help("rename one, or import them into two packs".to_owned()));
        }
        match self.old_files.get(name) {
            None => Ok(self.folder.join(format!("{name}.ron"))),
            Some(old) if self.existing == Existing::Replace => Ok(old.clone()),
            Some(old) => {
                let problem = Problem::in_file(old, "already exists, and was left as it is");
                Err(problem.help("add --force to replace it".to_owned()))
            }
        }
    }
}
