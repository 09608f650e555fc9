//! The results, as Markdown or JSON.

use std::fmt::{self, Display, Formatter};

use serde::Serialize;

#[derive(Serialize)]
pub struct Report {
    adapter: String,
    cores: usize,
    pub groups: Vec<Section>,
}

#[derive(Serialize)]
pub struct Section {
    pub name: &'static str,
    pub about: &'static str,
    pub rows: Vec<Row>,
    pub skipped: Vec<String>,
    pub error: Option<String>,
}

#[derive(Serialize)]
pub struct Row {
    pub name: String,
    pub value: f64,
    pub unit: &'static str,
}

impl Report {
    pub fn new(adapter: String) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self { adapter, cores, groups: Vec::new() }
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "{} cores, drawing with {}. Times are medians.", self.cores, self.adapter)?;
        self.groups.iter().try_for_each(|section| section.fmt(f))
    }
}

impl Display for Section {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "\n## {}\n\n{}.", self.name, self.about)?;
        if !self.rows.is_empty() {
            writeln!(f, "\n| Measure | Result |\n|---|--:|")?;
        }
        for Row { name, value, unit } in &self.rows {
            writeln!(f, "| {name} | {} {unit} |", rounded(*value))?;
        }
        self.skipped.iter().try_for_each(|note| writeln!(f, "\nSkipped {note}."))?;
        self.error.iter().try_for_each(|error| writeln!(f, "\n**Failed:** {error}"))
    }
}

/// Three significant digits, to at most three decimals.
fn rounded(value: f64) -> String {
    let decimals = [100.0, 10.0, 1.0].into_iter().filter(|&limit| value.abs() < limit).count();
    format!("{value:.decimals$}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_group_keeps_its_rows_and_says_why() {
        let row = |value| Row { name: "look".into(), value, unit: "ms" };
        let rows = vec![row(0.04567), row(12.345), row(1234.5678)];
        let section =
            Section { name: "loop", about: "", rows, skipped: vec![], error: Some("black".into()) };
        let expected =
            "| look | 0.046 ms |\n| look | 12.3 ms |\n| look | 1235 ms |\n\n**Failed:** black\n";
        assert!(section.to_string().ends_with(expected), "{section}");
    }
}
