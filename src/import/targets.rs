//! Chooses the file of the pack that each new level, sheet, image or clip goes to.

use crate::content::Problem;
use crate::content::files::{Existing, Place, StagedFiles, loose_name};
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

/// The folders in a pack's `assets/` that images and clips are copied to.
pub struct MediaFolders {
    assets: PathBuf,
    /// For each folder, its old and new files by their loose names.
    files: HashMap<&'static str, HashMap<String, Place>>,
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

impl MediaFolders {
    pub fn new(assets: PathBuf) -> Self {
        Self { assets, files: HashMap::new() }
    }

    /// Adds a file, and returns its path from `assets/`. A file that has the same bytes is shared.
    /// A different file of the same name is never replaced: the new one gets a number.
    pub fn store(
        &mut self,
        folder: &'static str,
        stem: &str,
        extension: &str,
        bytes: Vec<u8>,
        staged: &mut StagedFiles,
    ) -> String {
        let place = Place::Disk(self.assets.join(folder));
        let files = self.files.entry(folder).or_insert_with(|| {
            place.files().into_iter().map(|file| (loose_name(&file.file_name()), file)).collect()
        });
        let mut name = format!("{stem}.{extension}");
        let mut number = 1;
        while let Some(taken) = files.get(&loose_name(&name)) {
            if taken.read().is_ok_and(|found| found == bytes) {
                // A level reaches it through `levels/..`, which may not be on the disk yet.
                staged.pretend(taken.path(), bytes);
                return format!("{folder}/{}", taken.file_name());
            }
            number += 1;
            name = format!("{stem}-{number}.{extension}");
        }
        staged.add(place.join(&name).path(), bytes, Existing::Keep);
        files.insert(loose_name(&name), place.join(&name));
        format!("{folder}/{name}")
    }
}
