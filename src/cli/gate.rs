//! `--budget` and `--expect`: the checks that let `throng run` fail a CI job.

use super::output::eprint;
use super::{Failure, Outcome};
use crate::lab::Report;
use crate::measure::statistics::three_figures;
use crate::sim::Digest;

const DIGEST_DIGITS: usize = 16;

#[derive(clap::Args)]
#[command(next_help_heading = "Checks")]
pub struct GateArgs {
    /// Exit with status 1 if the p99 tick, or a pause of the collector, takes longer than this many milliseconds
    #[arg(long, value_name = "MS", value_parser = parse_budget, allow_negative_numbers = true)]
    budget: Option<f64>,
    /// Exit with status 1 if the game ends with another digest
    #[arg(long, value_name = "DIGEST", value_parser = parse_digest)]
    expect: Option<Digest>,
}

impl GateArgs {
    /// Prints the reason for each check that fails.
    pub fn check(&self, report: &Report) -> Outcome {
        let mut outcome = Ok(());
        for reason in [self.missed_budget(report), self.wrong_digest(report)].into_iter().flatten()
        {
            eprint(format_args!("error: {reason}"));
            outcome = Err(Failure::Check);
        }
        outcome
    }

    fn missed_budget(&self, report: &Report) -> Option<String> {
        let budget = self.budget?;
        if report.ticks == 0 {
            return Some("no tick was measured, so the budget cannot be checked".to_owned());
        }
        if report.left_recording.is_some() {
            return Some("this is not the recorded game, so its budget proves nothing".to_owned());
        }
        let pause = report.longest_pause_ms();
        if pause > budget {
            let pause = three_figures(pause);
            return Some(format!(
                "the collector paused for {pause} ms, over the budget of {budget} ms"
            ));
        }
        let p99 = report.tick_ms.p99;
        (p99 > budget).then(|| {
            format!("the p99 tick took {} ms, over the budget of {budget} ms", three_figures(p99))
        })
    }

    fn wrong_digest(&self, report: &Report) -> Option<String> {
        let expected = self.expect?;
        let digest = report.digest;
        (digest != expected)
            .then(|| format!("the game ended with digest {digest}, but {expected} was expected"))
    }
}

pub fn parse_budget(text: &str) -> Result<f64, &'static str> {
    match text.parse() {
        Ok(ms) if (0.0..f64::INFINITY).contains(&ms) => Ok(ms),
        _ => Err("expected a number of milliseconds, such as 4 or 16.7"),
    }
}

fn parse_digest(text: &str) -> Result<Digest, &'static str> {
    match u64::from_str_radix(text, 16) {
        Ok(number) if text.len() == DIGEST_DIGITS && !text.starts_with('+') => Ok(Digest(number)),
        _ => Err("expected 16 hexadecimal digits, as `throng run` prints after \"digest\""),
    }
}
