//! `throng list`: the names that flags, levels and replays can use.

use super::{Outcome, output::print};
use crate::content::{Level, Pack, Problems, one_line};
use crate::techniques::Technique;
use crate::techniques::mode::{Mode, Registry};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct ListArgs {
    /// A folder with levels/ in it, used on top of the built-in pack
    #[arg(long, value_name = "DIR")]
    pack: Option<PathBuf>,
}

impl ListArgs {
    pub(super) fn run(self, registry: &Registry) -> Outcome {
        let pack = Pack::open(self.pack.as_deref())?;
        let mut problems = Problems::default();
        print("levels:")?;
        for name in pack.level_names() {
            if let Some(level) = problems.ok_or_record(pack.preview(name)) {
                print_level(&level)?;
            }
        }
        print_names("species", pack.species_names())?;
        print_names("tiles", pack.tile_names())?;
        print_names("clips", pack.clip_names())?;
        print_names("lessons", pack.files("lessons").keys().map(String::as_str))?;
        print_names("modes", Mode::PRESETS.iter().map(|&(name, _)| name))?;
        print("variants and counters:")?;
        for technique in Technique::with_collector() {
            print_technique(technique, registry)?;
        }
        Ok(problems.into_result(())?)
    }
}

fn print_level(level: &Level) -> Outcome {
    let key = one_line(&level.key);
    let title = one_line(&level.title);
    let mobs = level.mobs;
    let size = if level.source.grow {
        "grows".to_owned()
    } else {
        format!("{}x{}", level.map.width, level.map.height)
    };
    let graphics = level.graphics().len();
    print(format_args!("  {key:<12} {size:>9} {mobs:>7} mobs {graphics:>3} graphics  {title}"))
}

fn print_names<'a>(heading: &str, names: impl Iterator<Item = &'a str>) -> Outcome {
    print(format_args!("{heading}:\n  {}", with_commas(names)))
}

fn print_technique(technique: Technique, registry: &Registry) -> Outcome {
    let modes = registry.choices(Mode::NAIVE, technique);
    let variants = with_commas(modes.iter().map(|mode| mode.name(technique)));
    let counters = with_commas(technique.counters().map(|counter| counter.key()));
    print(format_args!("  {:<8} {variants}\n           ({counters})", technique.key()))
}

fn with_commas<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let names: Vec<String> = names.map(one_line).collect();
    names.join(", ")
}
