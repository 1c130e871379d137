//! The result of a comparison.

use std::fmt::{self, Display};

/// What differs between two programs. `Display` shows its hunks.
///
/// It is for people to read, and no patch. All its text is [escaped](crate::Escaped), and very long lines are cut.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Diff {
    pub(super) hunks: Vec<Hunk>,
}

/// Changes that are close to each other, and the lines around them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hunk {
    /// Where they are: `@main, at model.py:12:8`, `gradient 1, @main`, `resources`.
    pub place: String,
    /// The lines, of which at least one is no context.
    pub lines: Vec<Line>,
}

/// A line of a [`Hunk`]. `Display` puts the sign of its kind before it.
///
/// On both sides, a value or a block has the name that it has in the new module's text. One that only the old module
/// has is called `%old_7` or `^old_bb2`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// Which module has it.
    pub kind: LineKind,
    /// The text, with its indentation and without a line end.
    pub text: String,
}

/// What a [`Line`] says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LineKind {
    /// Both modules have it. Its sign is a space.
    Context,
    /// `-`: only the old module has it.
    Removed,
    /// `+`: only the new module has it.
    Added,
    /// `!`: it differs in what its text leaves out, such as the data of a large constant. A comment says how.
    Changed,
}

impl Diff {
    /// Whether the programs are equal.
    pub fn is_empty(&self) -> bool {
        self.hunks.is_empty()
    }

    /// Those of the ops, then those of the kernels, the resources, and the rest of a `jax.export` file.
    pub fn hunks(&self) -> &[Hunk] {
        &self.hunks
    }
}

impl Hunk {
    /// Says that the module which it is about lies in `outer`.
    #[cfg(feature = "stablehlo")]
    pub(super) fn within(self, outer: impl Display) -> Self {
        Self { place: format!("{outer}, {}", self.place), ..self }
    }
}

impl Line {
    /// How long a text may be and not be cut.
    const LONGEST: usize = 600;

    pub(super) fn new(kind: LineKind, text: &str) -> Self {
        Self { kind, text: without_middle(text, Self::LONGEST) }
    }

    /// A line and what took its place. Long ones lose most of what they have in common, and so keep the difference.
    pub(super) fn pair(old: &str, new: &str) -> [Self; 2] {
        let same = |(a, b): &(u8, u8)| a == b;
        let start = new.floor_char_boundary(old.bytes().zip(new.bytes()).take_while(same).count());
        let end = old[start..].bytes().rev().zip(new[start..].bytes().rev()).take_while(same).count();
        let end = new.len() - new.ceil_char_boundary(new.len() - end);
        [(LineKind::Removed, old), (LineKind::Added, new)].map(|(kind, text)| {
            if old.len().max(new.len()) <= Self::LONGEST {
                return Self::new(kind, text);
            }
            let parts = [&text[..start], &text[start..text.len() - end], &text[text.len() - end..]];
            Self { kind, text: parts.map(|part| without_middle(part, Self::LONGEST / 3)).concat() }
        })
    }

    /// Adds a comment, unless it is empty.
    pub(super) fn noting(self, note: &str) -> Self {
        if note.is_empty() { self } else { Self { text: format!("{}  // {note}", self.text), ..self } }
    }
}

pub(super) fn without_middle(text: &str, longest: usize) -> String {
    if text.len() <= longest {
        return text.to_owned();
    }
    let (start, end) = (text.floor_char_boundary(longest / 2), text.ceil_char_boundary(text.len() - longest / 2));
    format!("{} ... {}", &text[..start], &text[end..])
}

impl Display for Diff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.hunks.iter().try_for_each(|hunk| {
            writeln!(f, "@@ {} @@", hunk.place)?;
            hunk.lines.iter().try_for_each(|line| writeln!(f, "{line}"))
        })
    }
}

impl Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = match self.kind {
            LineKind::Context => ' ',
            LineKind::Removed => '-',
            LineKind::Added => '+',
            LineKind::Changed => '!',
        };
        write!(f, "{sign}{}", self.text)
    }
}
