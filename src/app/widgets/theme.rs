//! The look of the panels, in the colours of the game's own palette.

use crate::measure::Phase;
use egui::{Color32, CornerRadius, FontId, Frame, Margin, Stroke, TextStyle, Vec2, vec2};

pub const NIGHT: Color32 = rgb(0x15111d);
pub const INK: Color32 = rgb(0x1d1626);
pub const PANEL: Color32 = rgb(0x221c31);
pub const RAISED: Color32 = rgb(0x3a3252);
pub const EDGE: Color32 = rgb(0x5d5679);
pub const TEXT: Color32 = rgb(0xf8f3e6);
pub const SOFT: Color32 = rgb(0xbdb8d0);
/// For figures that can no longer be compared.
pub const STALE: Color32 = rgb(0x756e8f);
pub const GOLD: Color32 = rgb(0xf4d04c);
pub const RED: Color32 = rgb(0xff7b66);
/// Colour-blind people can tell these two apart, and each always comes with its name.
pub const NAIVE: Color32 = rgb(0xffab4d);
pub const OPTIMIZED: Color32 = rgb(0x72d6f5);

const fn rgb(hex: u32) -> Color32 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

/// The colour of a variant's or a mode's name.
pub fn of_variant(name: &str) -> Color32 {
    let is_naive = ["naive", "managed", "collected"].iter().any(|slow| name.starts_with(slow));
    if is_naive { NAIVE } else { OPTIMIZED }
}

/// The techniques' colours differ in lightness too, so they stay apart for the three common kinds
/// of colour blindness. All other work is grey.
pub const fn of_phase(phase: Phase) -> Color32 {
    rgb(match phase {
        Phase::Search => 0xe8603c,
        Phase::Hover => 0xf0e442,
        Phase::Sound => 0x2fa58a,
        Phase::Paths => 0x4a7dff,
        Phase::Packets => 0xf3c4ff,
        Phase::Collect => 0x62e6f5,
        Phase::Decide => 0x5d5679,
        Phase::Walk => 0x7d7799,
        Phase::Draw => 0xc4c4c4,
        Phase::Panels => 0x9c9c9c,
    })
}

/// What floats over the world.
pub fn card() -> Frame {
    Frame::new()
        .fill(PANEL.gamma_multiply(0.94))
        .stroke(Stroke::new(1.0, EDGE))
        .corner_radius(6)
        .inner_margin(Margin::symmetric(10, 7))
}

/// The layout is made for 1280×720 points. It grows and shrinks with the window, within reach of
/// the display's own density. It never shrinks under a finger, or where it cannot fit anyway.
pub fn pixels_per_point(window: Vec2, density: f32, is_touch: bool) -> f32 {
    let fitting = (window / vec2(1280.0, 720.0)).min_elem();
    if fitting < 0.5 * density || (is_touch && fitting < density) {
        return density;
    }
    (fitting.clamp(0.75 * density, 1.5 * density) * 8.0).floor() / 8.0
}

/// A finger needs a larger target than a mouse.
pub fn size_controls(egui: &egui::Context, is_touch: bool) {
    egui.style_mut(|style| {
        style.spacing.interact_size = if is_touch { vec2(44.0, 44.0) } else { vec2(40.0, 18.0) };
        style.spacing.button_padding.x = if is_touch { 11.0 } else { 7.0 };
    });
}

pub fn apply(egui: &egui::Context) {
    egui.options_mut(|options| options.zoom_with_keyboard = false);
    egui.set_theme(egui::Theme::Dark);
    egui.style_mut(|style| {
        style.text_styles = [
            (TextStyle::Small, FontId::proportional(12.0)),
            (TextStyle::Body, FontId::proportional(16.0)),
            (TextStyle::Button, FontId::proportional(16.0)),
            (TextStyle::Heading, FontId::proportional(22.0)),
            (TextStyle::Monospace, FontId::monospace(13.5)),
        ]
        .into();
        style.animation_time = 0.0;
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.3;
        style.spacing.item_spacing = vec2(6.0, 4.0);
        style.spacing.button_padding.y = 3.0;
        style.spacing.icon_width = 16.0;
        style.spacing.window_margin = Margin::same(10);
        // A scroll bar is the only sign that there is more to see.
        style.spacing.scroll = egui::style::ScrollStyle::solid();
        style.spacing.scroll.foreground_color = true;

        set_colours(&mut style.visuals);
    });
}

fn set_colours(visuals: &mut egui::Visuals) {
    visuals.panel_fill = PANEL;
    visuals.window_fill = PANEL;
    visuals.extreme_bg_color = NIGHT;
    visuals.faint_bg_color = rgb(0x2b243e);
    visuals.window_stroke = Stroke::new(1.0, EDGE);
    visuals.window_shadow = egui::Shadow::NONE;
    visuals.popup_shadow = egui::Shadow::NONE;
    visuals.selection.bg_fill = rgb(0x8a6210);
    visuals.selection.stroke = Stroke::new(1.0, TEXT);
    visuals.slider_trailing_fill = true;
    let widgets = &mut visuals.widgets;
    for (widget, fill) in [
        (&mut widgets.noninteractive, PANEL),
        (&mut widgets.inactive, RAISED),
        (&mut widgets.hovered, EDGE),
        (&mut widgets.active, STALE),
        (&mut widgets.open, EDGE),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.fg_stroke.color = TEXT;
        widget.corner_radius = CornerRadius::same(4);
        widget.expansion = 0.0;
    }
    widgets.noninteractive.bg_stroke.color = RAISED;
}
