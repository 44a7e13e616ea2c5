//! Text in a CSV file.

/// `text` as one cell that a spreadsheet shows as it is, and never runs as a formula.
pub fn csv_text(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    let guard = if is_formula { "'" } else { "" };
    // Some spreadsheets split at semicolons or tabs.
    if is_formula || text.contains([',', ';', '"', '\t', '\r', '\n']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        text.to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::csv_text;

    #[test]
    fn a_cell_is_never_split_and_never_a_formula() {
        assert_eq!(csv_text("meadow"), "meadow");
        assert_eq!(csv_text("naive,search=grid"), r#""naive,search=grid""#);
        assert_eq!(csv_text("a \"b\"\nc"), "\"a \"\"b\"\"\nc\"");
        for formula in ["=1+1 <b>&", "+1", "-1", "@SUM(A1)", " =1", "\t=1"] {
            assert_eq!(csv_text(formula), format!("\"'{formula}\""));
        }
    }
}
