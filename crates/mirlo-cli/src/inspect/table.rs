//! Aligned columns under a title.

use crate::style::{FAINT, HEADING, NAME, paint};

/// The first column has names, and any other numbers or words.
pub(super) struct Table {
    title: String,
    rows: Vec<Vec<Cell>>,
}

pub(super) enum Cell {
    Words(String),
    /// It stands flush right.
    Number(String),
}

impl Table {
    pub(super) fn new<const N: usize>(title: impl Into<String>, rows: impl IntoIterator<Item = [Cell; N]>) -> Self {
        Self { title: title.into(), rows: rows.into_iter().map(Vec::from).collect() }
    }

    /// The first rows, with the middle of what is long left out.
    pub(super) fn shortened(mut self) -> String {
        const ROWS: usize = 10;
        // One more row is no longer than the line that would stand for it.
        let hidden = if self.rows.len() > ROWS + 1 { self.rows.drain(ROWS..).len() } else { 0 };
        for row in &mut self.rows {
            for (column, Cell::Words(text) | Cell::Number(text)) in row.iter_mut().enumerate() {
                shorten(text, if column == 0 { WIDEST } else { 100 });
            }
        }
        let more = (hidden > 0).then(|| format!("  {}\n", paint(FAINT, format_args!("and {hidden} more (--all)"))));
        self.whole() + &more.unwrap_or_default()
    }

    /// It is nothing at all without rows.
    pub(super) fn whole(self) -> String {
        let Some(first) = self.rows.first() else { return String::new() };
        let width = |column: usize| self.rows.iter().map(|row| row[column].width().min(WIDEST)).max().unwrap_or(0);
        let widths = Vec::from_iter((0..first.len()).map(width));
        let lines = self.rows.iter().map(|row| {
            let columns = row.iter().zip(&widths).enumerate().filter(|&(_, (_, &width))| width > 0);
            let cells = columns.map(|(column, (cell, &width))| match cell {
                Cell::Number(number) => format!("  {number:>width$}"),
                Cell::Words(name) if column == 0 => {
                    format!("  {}{}", paint(NAME, name), " ".repeat(width.saturating_sub(cell.width())))
                }
                Cell::Words(words) => format!("  {words:width$}"),
            });
            format!("{}\n", String::from_iter(cells).trim_end())
        });
        format!("\n{}\n{}", paint(HEADING, &self.title), String::from_iter(lines))
    }
}

/// One very long name should not push all that follows off the screen.
const WIDEST: usize = 48;

impl Cell {
    fn width(&self) -> usize {
        let (Self::Words(text) | Self::Number(text)) = self;
        text.chars().count()
    }
}

fn shorten(text: &mut String, longest: usize) {
    if text.len() > longest {
        let (head, tail) = (longest * 3 / 5, longest * 2 / 5 - "...".len());
        text.replace_range(text.floor_char_boundary(head)..text.ceil_char_boundary(text.len() - tail), "...");
    }
}
