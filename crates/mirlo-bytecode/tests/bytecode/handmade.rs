//! Files put together byte by byte, for what no writer would make.

use mirlo_bytecode::DialectVersion;

pub(crate) fn varints(numbers: &[u64]) -> Vec<u8> {
    DialectVersion::from_numbers(numbers).as_bytes().to_vec()
}

/// A file of version 6, whose dialects are `builtin` and `t`, and whose only op name is `t.op`.
pub(crate) struct Handmade {
    /// After `builtin`, `t` and `op`.
    pub(crate) strings: Vec<Vec<u8>>,
    /// Builtin ones, as varints. They start as the unknown location, the string `t`, and a dictionary of attribute 3.
    pub(crate) attrs: Vec<Vec<u64>>,
    /// Builtin ones. They start as `i1`.
    pub(crate) types: Vec<Vec<u64>>,
    pub(crate) ops: Vec<u8>,
}

impl Handmade {
    /// One op with the attribute `t`, which is the first of `attrs` and has the index 3.
    pub(crate) fn holding(attrs: impl IntoIterator<Item = Vec<u64>>) -> Self {
        let attrs = [vec![15], vec![2, 1], vec![1, 1, 1, 3]].into_iter().chain(attrs).collect();
        Self { strings: Vec::new(), attrs, types: vec![vec![0, 4]], ops: [varints(&[2]), op(0x01, &[2])].concat() }
    }

    /// One op with one region, of which `region` is all from the number of blocks on.
    pub(crate) fn with_region(region: &[Vec<u8>]) -> Self {
        Self { ops: [varints(&[2]), op(0x10, &[2]), region.concat()].concat(), ..Self::holding([vec![7]]) }
    }

    pub(crate) fn bytes(&self) -> Vec<u8> {
        let strings = [&b"builtin"[..], b"t", b"op"].into_iter().chain(self.strings.iter().map(Vec::as_slice));
        let strings: Vec<_> = strings.map(|string| [string, b"\0"].concat()).collect();
        let lengths: Vec<_> = strings.iter().rev().map(|string| string.len() as u64).collect();
        let entries: Vec<_> = self.attrs.iter().chain(&self.types).map(|entry| varints(entry)).collect();
        let sizes: Vec<_> = entries.iter().map(|entry| 2 * entry.len() as u64 + 1).collect();
        let counts = [self.attrs.len() as u64, self.types.len() as u64, 0, entries.len() as u64];
        let sections = [
            (0, [varints(&[strings.len() as u64]), varints(&lengths), strings.concat()].concat()),
            (1, varints(&[2, 0, 2, 1, 1, 1, 4])),
            (2, entries.concat()),
            (3, [varints(&counts), varints(&sizes)].concat()),
            (4, self.ops.clone()),
            (8, varints(&[0])),
        ];
        let sections = sections.map(|(id, contents)| [vec![id], varints(&[contents.len() as u64]), contents].concat());
        [b"ML\xEFR\x0D\0".to_vec(), sections.concat()].concat()
    }
}

/// A `t.op` at the unknown location.
pub(crate) fn op(parts: u8, rest: &[u64]) -> Vec<u8> {
    [varints(&[0]), vec![parts], varints(&[0]), varints(rest)].concat()
}
