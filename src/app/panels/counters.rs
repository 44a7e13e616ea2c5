//! The drawer with all that looks inside the game: overlays, experiments and every counter.

use crate::app::game::Reading;
use crate::app::game::numbers::figure;
use crate::app::model::{Action, Menu, OverlayId, Panel};
use crate::app::widgets::{
    ALLOCATIONS_MEANING, Context, Row, button, menu, menu_item, section, switch, theme,
};
use crate::measure::{Counter, Phase};
use crate::sandbox::Input;
use crate::techniques::mode::Mode;
use crate::techniques::{Technique, counter_info};
use egui::{
    Align, Color32, Label, Layout, Response, RichText, Separator, Slider, SliderClamping, Ui,
};
use std::num::NonZeroUsize;

/// The two columns: the reading of now, and an earlier one.
struct Columns<'a> {
    now: Option<&'a Reading>,
    earlier: Option<&'a Reading>,
    earlier_colour: Color32,
}

pub fn show(context: &Context, ui: &mut Ui) -> Vec<Action> {
    let mut actions = Vec::new();
    section(ui, "Overlays");
    ui.horizontal_wrapped(|ui| overlays(context, ui, &mut actions));
    section(ui, "Measure");
    ui.horizontal_wrapped(|ui| experiments(context, ui, &mut actions));
    section(ui, "Counters");
    ui.horizontal_wrapped(|ui| presets(context, ui, &mut actions));

    ui.spacing_mut().item_spacing.y = 0.0;
    let of_mode = Columns::new(context, context.game().meter.before());
    whole_game(&of_mode, ui);
    for technique in context.sandbox().mode().techniques() {
        let earlier = context.game().meter.other(context.sandbox().mode(), technique);
        let columns = Columns::new(context, earlier);
        ui.add(Separator::default().spacing(5.0));
        ui.horizontal(|ui| heading(context, &columns, ui, &mut actions, technique));
        figures(&columns, ui, technique);
        if technique == Technique::Hover {
            ui.horizontal(|ui| capacity(context, ui, &mut actions));
        }
    }
    ui.add(Separator::default().spacing(5.0));
    window(&of_mode, ui);
    actions
}

fn overlays(context: &Context, ui: &mut Ui, actions: &mut Vec<Action>) {
    for overlay in OverlayId::all() {
        let is_on = context.view().overlay == Some(overlay);
        let toggle = Action::ShowOverlay(if is_on { None } else { Some(overlay) });
        switch(ui, actions, overlay.name, toggle, is_on);
    }
}

fn experiments(context: &Context, ui: &mut Ui, actions: &mut Vec<Action>) {
    let view = context.view();
    button(ui, actions, "Fork", Action::Fork(None));
    button(ui, actions, "Find the limits", Action::Stress);
    switch(ui, actions, "Charts", Action::Toggle(Panel::Charts), view.open[Panel::Charts]);
    switch(ui, actions, "Pin", Action::Pin, view.pin.is_some());
}

fn presets(context: &Context, ui: &mut Ui, actions: &mut Vec<Action>) {
    for &(name, mode) in Mode::PRESETS {
        switch(
            ui,
            actions,
            name,
            Action::Send(Input::Mode(mode)),
            context.sandbox().mode() == mode,
        );
    }
}

impl<'a> Columns<'a> {
    fn new(context: &Context<'a>, earlier: Option<&'a Reading>) -> Self {
        let meter = &context.game().meter;
        let is_stale = earlier.is_some_and(|reading| !meter.is_current(reading));
        let earlier_colour = if is_stale { theme::STALE } else { theme::GOLD };
        Self { now: meter.now.as_ref(), earlier, earlier_colour }
    }

    fn row(
        &self,
        ui: &mut Ui,
        label: &str,
        unit: &str,
        value: impl Fn(&Reading) -> f64,
    ) -> Response {
        let text = |reading: Option<&Reading>| reading.map(&value).map_or(String::new(), figure);
        let cells = [(text(self.now), theme::TEXT), (text(self.earlier), self.earlier_colour)];
        Row { unit, ..Row::new(label) }.show(ui, &cells)
    }

    /// A technique's first counter always shows; the others once they have counted something.
    fn counters(&self, technique: Technique) -> impl Iterator<Item = Counter> {
        let first = technique.counters().next();
        technique.counters().filter(move |&counter| {
            let mut readings = [self.now, self.earlier].into_iter().flatten();
            Some(counter) == first || readings.any(|reading| reading.has_counted(counter))
        })
    }
}

fn whole_game(columns: &Columns, ui: &mut Ui) {
    let before = if columns.earlier.is_some() { "before" } else { "" };
    let heads = ["now", before].map(|head| (head.to_owned(), theme::SOFT));
    Row::new("").show(ui, &heads).on_hover_text(
        "Means over the last two seconds. At the right are the last figures of the mode or variant \
         before; they turn grey once the map, the mob count or the scope differs.",
    );
    columns
        .row(ui, "frame", "ms", Reading::frame_ms)
        .on_hover_text("The time from one picture to the next.");
    columns
        .row(ui, "tick", "ms", |reading| reading.tick().ms)
        .on_hover_text("The time for one step of the game, without drawing.");
    columns
        .row(ui, "ticks", "a second", |reading| reading.ticks_a_second().round())
        .on_hover_text("The steps that the game makes in a second. At full speed there are 60.");
}

/// The variant's name is a button, and stands over its figures.
fn heading(
    context: &Context,
    columns: &Columns,
    ui: &mut Ui,
    actions: &mut Vec<Action>,
    technique: Technique,
) {
    let mode = context.sandbox().mode();
    let earlier = columns.earlier.map_or("", |reading| reading.mode.name(technique));
    ui.spacing_mut().button_padding.y = 1.0;
    ui.label(technique.key());
    button(ui, actions, "code", Action::ReadSource(technique));
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.add_sized(
            [60.0, 18.0],
            Label::new(RichText::new(earlier).color(columns.earlier_colour)),
        );
        let name = mode.name(technique);
        let label = RichText::new(name).color(theme::of_variant(name));
        menu(context, ui, actions, label, Menu::Variants(technique), |ui, actions| {
            for choice in context.model.registry.choices(mode, technique) {
                let switch = Action::Send(Input::Mode(choice));
                menu_item(ui, actions, choice.name(technique), switch, choice == mode);
            }
        });
    });
}

fn figures(columns: &Columns, ui: &mut Ui, technique: Technique) {
    let phase = technique.phase();
    let per = if Reading::is_per_frame(phase) { "a frame" } else { "a tick" };
    columns
        .row(ui, "ms", per, |reading| reading.phase(phase).ms)
        .on_hover_text("The time that this technique takes, with keeping its own data.");
    columns
        .row(ui, "allocations", per, |reading| reading.phase(phase).allocations)
        .on_hover_text(ALLOCATIONS_MEANING);
    for counter in columns.counters(technique) {
        let info = counter_info(counter);
        columns
            .row(ui, info.label, Reading::unit(counter), |reading| reading.counter(counter))
            .on_hover_text(info.meaning);
    }
}

fn capacity(context: &Context, ui: &mut Ui, actions: &mut Vec<Action>) {
    let mut capacity = context.sandbox().settings().cache.get();
    ui.label(RichText::new("capacity").size(14.0));
    ui.spacing_mut().slider_width = ui.available_width() - 34.0;
    let slider =
        Slider::new(&mut capacity, 1..=64).show_value(false).clamping(SliderClamping::Edits);
    let response = ui.add(slider).on_hover_text("How many graphics the alpha cache holds");
    if response.changed()
        && let Some(capacity) = NonZeroUsize::new(capacity)
    {
        actions.push(Action::Send(Input::Cache(capacity)));
    }
    ui.monospace(capacity.to_string());
}

/// What the window itself costs.
fn window(columns: &Columns, ui: &mut Ui) {
    columns
        .row(ui, "drawing", "ms", |reading| reading.phase(Phase::Draw).ms)
        .on_hover_text("The time to hand one frame of the world to the graphics card.");
    columns
        .row(ui, "panels", "ms", |reading| reading.phase(Phase::Panels).ms)
        .on_hover_text("The time for all panels and labels in one frame.");
    columns
        .row(ui, "panels", "allocations", |reading| {
            reading.phase(Phase::Panels).allocations.round()
        })
        .on_hover_text(ALLOCATIONS_MEANING);
}
