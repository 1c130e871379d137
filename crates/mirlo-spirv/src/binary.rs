//! A binary as a header and instructions, below the IR.

use std::borrow::Cow;
use std::fmt::{self, Display};

use crate::ReadError;
use crate::grammar::{self, Results};

pub(crate) const MAGIC: u32 = 0x0723_0203;
pub(crate) const HEADER_WORDS: usize = 5;

/// The words of a module, in this machine's byte order. It has a header, and its instructions fill the rest exactly.
///
/// ```
/// use mirlo_spirv::Binary;
///
/// let words = [0x0723_0203, 0x0001_0300, 0, 2, 0, 2 << 16 | 17, 1, 2 << 16 | 19, 1];
/// let binary = Binary::from_words(&words)?;
/// assert_eq!(binary.version().to_string(), "1.3");
/// let listing: Vec<_> = binary.instructions().map(|each| (each.offset(), each.name(), each.result_id())).collect();
/// assert_eq!(listing, [(5, Some("OpCapability"), None), (7, Some("OpTypeVoid"), Some(1))]);
/// # Ok::<(), mirlo_spirv::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Binary<'a>(Cow<'a, [u32]>);

/// Whether `bytes` start with SPIR-V's magic number, in either byte order.
pub fn is_spirv(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC.to_le_bytes()) || bytes.starts_with(&MAGIC.to_be_bytes())
}

impl<'a> Binary<'a> {
    /// Takes a file in either byte order. It is copied only if it is in the other one, or is not aligned.
    ///
    /// # Errors
    /// If it has no header, or does not divide into words and instructions.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, ReadError> {
        let (whole, rest) = bytes.as_chunks();
        let copy = |_| whole.iter().copied().map(u32::from_ne_bytes).collect();
        let words = with_header(bytemuck::try_cast_slice(whole).map_or_else(copy, Cow::Borrowed))?;
        if !rest.is_empty() {
            let message = format_args!("a module is made of 32-bit words, but this has {} bytes", bytes.len());
            return Err(ReadError::new(words.len(), message));
        }
        Self::framed(words)
    }

    /// Takes words in either byte order. They are copied only if they are in the other one.
    ///
    /// # Errors
    /// If they have no header, or do not divide into instructions.
    pub fn from_words(words: &'a [u32]) -> Result<Self, ReadError> {
        Self::framed(with_header(words.into())?)
    }

    fn framed(words: Cow<'a, [u32]>) -> Result<Self, ReadError> {
        let mut offset = HEADER_WORDS;
        while let Some(first) = words.get(offset) {
            let (count, left) = ((first >> 16) as usize, words.len() - offset);
            if count == 0 {
                return Err(ReadError::new(offset, "an instruction's word count cannot be zero"));
            }
            if count > left {
                let message = format_args!("insufficient words: the instruction has {count}, but only {left} are left");
                return Err(ReadError::new(offset, message));
            }
            offset += count;
        }
        Ok(Self(words))
    }

    /// All words, with the header.
    pub fn words(&self) -> &[u32] {
        &self.0
    }

    /// The version of SPIR-V.
    pub fn version(&self) -> Version {
        Version::from_word(self.0[1])
    }

    /// The tool that made it.
    pub fn generator(&self) -> Generator {
        Generator(self.0[2])
    }

    /// The number that the header claims all ids to be below. It is not checked.
    pub fn bound(&self) -> u32 {
        self.0[3]
    }

    /// The instructions, in order.
    pub fn instructions(&self) -> impl Iterator<Item = Instruction<'_>> + Clone {
        self.instructions_from(HEADER_WORDS)
    }

    /// The instruction that starts at `offset`, and those after it.
    #[inline]
    pub(crate) fn instructions_from(&self, mut offset: usize) -> impl Iterator<Item = Instruction<'_>> + Clone {
        std::iter::from_fn(move || {
            let next = (offset < self.0.len()).then(|| self.at(offset))?;
            offset += next.words.len();
            Some(next)
        })
    }

    /// The instruction that starts at `offset`.
    #[inline]
    pub(crate) fn at(&self, offset: usize) -> Instruction<'_> {
        Instruction { offset, words: &self.0[offset..][..(self.0[offset] >> 16) as usize] }
    }
}

/// Checks the header, and swaps the bytes of each word if that asks for it.
fn with_header(words: Cow<'_, [u32]>) -> Result<Cow<'_, [u32]>, ReadError> {
    match words.first() {
        Some(&first) if first != MAGIC && first != MAGIC.swap_bytes() => {
            Err(ReadError::new(0, format_args!("the magic number of SPIR-V is {MAGIC:#010x}, not {first:#010x}")))
        }
        _ if words.len() < HEADER_WORDS => {
            Err(ReadError::new(0, format_args!("the header needs {HEADER_WORDS} words, but has {}", words.len())))
        }
        _ if u32::try_from(words.len()).is_err() => Err(ReadError::new(0, "a module must have fewer than 2^32 words")),
        Some(&MAGIC) => Ok(words),
        _ => Ok(words.iter().map(|word| word.swap_bytes()).collect()),
    }
}

/// One instruction of a [`Binary`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instruction<'a> {
    offset: usize,
    words: &'a [u32],
}

impl<'a> Instruction<'a> {
    /// Where it starts, in words from the start of the file.
    #[inline]
    pub fn offset(self) -> usize {
        self.offset
    }

    /// Its opcode.
    #[inline]
    pub fn opcode(self) -> u16 {
        self.words[0] as u16
    }

    /// Its name in the specification, such as `OpFAdd`, if the opcode is known.
    pub fn name(self) -> Option<&'static str> {
        Some(grammar::core(self.opcode())?.specified_name())
    }

    /// All its words. The first holds their number and the opcode.
    #[inline]
    pub fn words(self) -> &'a [u32] {
        self.words
    }

    /// The id of the type of its result, if the opcode is known to have one.
    pub fn result_type(self) -> Option<u32> {
        self.words.get(1).copied().filter(|_| self.results() == Results::Typed)
    }

    /// The id that it defines, if the opcode is known to define one.
    #[inline]
    pub fn result_id(self) -> Option<u32> {
        self.words.get(self.results() as usize).copied().filter(|_| self.results() != Results::None)
    }

    /// The words after the opcode, the type and the result.
    #[inline]
    pub fn operands(self) -> &'a [u32] {
        self.words.get(1 + self.results() as usize..).unwrap_or_default()
    }

    #[inline]
    fn results(self) -> Results {
        grammar::core(self.opcode()).map_or(Results::None, |known| known.results)
    }
}

/// A version of SPIR-V. `Display` shows `1.3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(clippy::exhaustive_structs, reason = "SPIR-V fixes its parts")]
pub struct Version {
    /// The number before the dot.
    pub major: u8,
    /// The number after it.
    pub minor: u8,
}

impl Version {
    pub(crate) fn from_word(word: u32) -> Self {
        let [_, major, minor, _] = word.to_be_bytes();
        Self { major, minor }
    }

    pub(crate) fn word(self) -> u32 {
        u32::from_be_bytes([0, self.major, self.minor, 0])
    }
}

impl Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}

/// The tool that made a module. `Display` shows its name, or failing that its number, and its version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Generator(pub(crate) u32);

impl Generator {
    /// The number that Khronos gave the tool. Zero stands for any that has none.
    pub fn tool(self) -> u16 {
        (self.0 >> 16) as u16
    }

    /// The tool's own version.
    pub fn version(self) -> u16 {
        self.0 as u16
    }

    /// The tool's vendor and name, if its number is known.
    pub fn name(self) -> Option<&'static str> {
        grammar::generator(self.tool()).filter(|_| self.tool() != 0)
    }
}

impl Display for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name() {
            Some(name) => write!(f, "{name}, version {}", self.version()),
            None => write!(f, "tool {}, version {}", self.tool(), self.version()),
        }
    }
}
