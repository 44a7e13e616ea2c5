//! The output: Markdown tables, so that they can go into the docs as they are.

use std::fmt::Display;

pub fn head(title: &str, columns: &[&str]) {
    println!("\n{title}\n");
    row(columns[0], &columns[1..]);
    row("---", columns[1..].iter().map(|_| "---:"));
}

pub fn row(name: impl Display, cells: impl IntoIterator<Item: Display>) {
    let cells = String::from_iter(cells.into_iter().map(|cell| format!(" {cell} |")));
    println!("| {name} |{cells}");
}

/// Three digits, or all before the point, with commas between the thousands.
pub fn figure(value: impl Into<f64>) -> String {
    let value = value.into();
    if value < 99.5 && value.fract() != 0.0 {
        return format!("{value:.*}", (2.0 - value.log10().floor()).min(4.0) as usize);
    }
    let mut digits = format!("{value:.0}");
    for place in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(place, ',');
    }
    digits
}

fn plain(target: f64) -> String {
    if target.fract() == 0.0 { figure(target) } else { target.to_string() }
}

/// Kept for the end, so that they stand together.
#[derive(Default)]
pub struct Targets(Vec<(String, [String; 3])>);

impl Targets {
    pub fn at_least(&mut self, what: &str, target: f64, measured: f64) {
        self.add(what, format!("≥ {}", plain(target)), measured, measured >= target);
    }

    pub fn at_most(&mut self, what: &str, target: f64, measured: f64) {
        self.add(what, format!("≤ {}", plain(target)), measured, measured <= target);
    }

    fn add(&mut self, what: &str, target: String, measured: f64, holds: bool) {
        let verdict = if holds { "yes" } else { "NO" }.to_owned();
        self.0.push((what.to_owned(), [target, figure(measured), verdict]));
    }

    pub fn print(&self) {
        if !self.0.is_empty() {
            head("Targets", &["what", "target", "measured", "holds"]);
        }
        self.0.iter().for_each(|(what, cells)| row(what, cells));
    }
}
