//! What a step says must be true, such as `b.search.checks * 10 < a.search.checks`.

use super::figures::{Available, Figures, check_name};
use crate::content::ValueLocation;
use std::cmp::Ordering;

pub struct Claim {
    written: String,
    left: Product,
    order: Ordering,
    right: Product,
}

/// Numbers and figures' names, multiplied.
struct Product(Vec<String>);

impl Claim {
    pub fn new(written: &str, available: Available, location: &ValueLocation) -> Option<Self> {
        let signs: Vec<&str> = written.matches(['<', '>', '=']).collect();
        let order = match signs[..] {
            ["<"] => Ordering::Less,
            [">"] => Ordering::Greater,
            ["="] => Ordering::Equal,
            _ => {
                location.error("a claim compares two things with one of <, > and =");
                return None;
            }
        };
        let (left, right) = written.split_once(['<', '>', '='])?;
        let left = Product::new(left, available, location);
        let right = Product::new(right, available, location);
        Some(Self { written: written.to_owned(), left, order, right })
    }

    pub fn holds(&self, figures: &Figures) -> bool {
        self.left.value(figures).partial_cmp(&self.right.value(figures)) == Some(self.order)
    }

    /// Says why, if it does not hold.
    pub fn check(&self, figures: &Figures) -> Result<(), String> {
        if self.holds(figures) {
            return Ok(());
        }
        let left = self.left.value(figures);
        let right = self.right.value(figures);
        let claim = &self.written;
        Err(format!("the claim `{claim}` does not hold: it is {left:.3} against {right:.3}"))
    }
}

impl Product {
    fn new(text: &str, available: Available, location: &ValueLocation) -> Self {
        let factors: Vec<String> = text.split('*').map(|factor| factor.trim().to_owned()).collect();
        for factor in &factors {
            if factor.parse::<f64>().is_err() {
                check_name(factor, available, location);
            }
        }
        Self(factors)
    }

    /// NaN if a figure has not been measured.
    fn value(&self, figures: &Figures) -> f64 {
        let value = |factor: &String| factor.parse().ok().or_else(|| figures.number(factor));
        self.0.iter().map(|factor| value(factor).unwrap_or(f64::NAN)).product()
    }
}
