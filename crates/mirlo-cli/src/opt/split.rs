//! Cutting a text at the markers of `--split-input-file`.

use std::ops::Range;

/// The text between two markers, and where in the file it starts.
pub(super) struct Piece {
    pub(super) range: Range<usize>,
    pub(super) line: u32,
    pub(super) column: u32,
}

/// As in mlir-opt, a marker counts anywhere in a line, but not before a `0` or at the very end.
pub(super) fn pieces(text: &[u8], marker: &str) -> Vec<Piece> {
    let cuts = memchr::memmem::find_iter(text, marker);
    let cuts = cuts.filter(|cut| text.get(cut + marker.len()).is_some_and(|&next| next != b'0'));
    let narrow = |count: usize| u32::try_from(count).unwrap_or(u32::MAX);

    let (mut start, mut line, mut line_start) = (0, 1, 0);
    let piece_up_to = |end: usize| {
        let piece = Piece { range: start..end, line: narrow(line), column: narrow(start - line_start + 1) };
        let next = text.len().min(end + marker.len());
        for line_end in memchr::memchr_iter(b'\n', &text[start..next]) {
            (line, line_start) = (line + 1, start + line_end + 1);
        }
        start = next;
        piece
    };
    cuts.chain([text.len()]).map(piece_up_to).collect()
}
