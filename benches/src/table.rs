//! Tables in Markdown.

pub fn header(title: &str, columns: &[&str]) {
    println!("\n| {title} | {} |\n|---|{}", columns.join(" | "), "--:|".repeat(columns.len()));
}

pub fn row(label: &str, cells: &[String]) {
    println!("| {label} | {} |", cells.join(" | "));
}

/// With commas, or with decimals if it is small.
pub fn figure(number: f64) -> String {
    if number < 9.995 && number.fract() != 0.0 {
        return format!("{number:.2}");
    }
    let digits = format!("{number:.0}");
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// A figure, and how many times the first row's it is.
pub fn compared(number: f64, ours: f64) -> String {
    if number == ours { figure(number) } else { format!("{} ({:.1}x)", figure(number), number / ours) }
}

/// Rows of figures, each compared with the first.
pub fn comparison(labels: impl IntoIterator<Item = impl AsRef<str>>, rows: &[Vec<f64>]) {
    for (label, numbers) in labels.into_iter().zip(rows) {
        let cells: Vec<_> = numbers.iter().zip(&rows[0]).map(|(&number, &ours)| compared(number, ours)).collect();
        row(label.as_ref(), &cells);
    }
}
