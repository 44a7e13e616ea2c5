//! A run as two charts over one time axis: the mobs alive, and the cost of a tick.

use crate::app::game::numbers::{count, duration};
use crate::app::game::{RunReport, RunSample};
use crate::app::widgets::{Chart, Context, Part, Plot, phrases, theme};
use crate::lab::TICK_MS;
use egui::Ui;

pub fn show(context: &Context, ui: &mut Ui, run: &RunReport) {
    let most_mobs = run.samples.iter().map(|sample| sample.alive).max().unwrap_or(0);
    ui.label(format!("Mobs alive, up to {}", count(most_mobs)));
    chart(context, ui, run, most_mobs.into(), |sample| Part {
        value: sample.alive.into(),
        colour: theme::SOFT,
    });

    let most_ms = run.samples.iter().map(|sample| sample.ms).fold(0.0, f64::max);
    phrases(ui, |ui| {
        ui.label(format!("Cost of a tick, up to {}:", duration(most_ms)));
        ui.colored_label(theme::NAIVE, "naive");
        ui.colored_label(theme::OPTIMIZED, "other modes");
    });
    let mut costs = chart(context, ui, run, most_ms, |sample| Part {
        value: sample.ms,
        colour: if sample.is_naive { theme::NAIVE } else { theme::OPTIMIZED },
    });
    if TICK_MS < most_ms {
        costs.level(TICK_MS, "16.7 ms: the limit for 60 Hz", theme::TEXT);
    }
}

fn chart(
    context: &Context,
    ui: &mut Ui,
    run: &RunReport,
    top: f64,
    part: impl Fn(&RunSample) -> Part,
) -> Plot {
    let world = context.world();
    let began = f64::from(world.quest.began);
    let length = world.run_time().max(1);
    let height = if context.is_small() { 44.0 } else { 80.0 };
    let mut plot = Chart::linear(began..began + f64::from(length), top, height).show(ui);

    let mut columns = Vec::new();
    let mut start = began;
    for sample in &run.samples {
        columns.push((start..sample.tick.into(), vec![part(sample)]));
        start = sample.tick.into();
    }
    plot.columns(columns);

    let waves = (1..).zip(&world.level.waves).take_while(|(_, wave)| wave.starts < length);
    for (number, wave) in waves {
        let word = if number == 1 { "Wave 1".to_owned() } else { number.to_string() };
        plot.mark(began + f64::from(wave.starts), &word, theme::SOFT);
    }
    if let Some(tick) = run.naive_limit.and_then(|limit| limit.tick) {
        plot.moment(tick.into(), (2.0, theme::NAIVE));
    }
    plot
}
