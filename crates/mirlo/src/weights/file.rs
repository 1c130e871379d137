//! The safetensors format: the size of a header, that header as JSON, and the data of all tensors.

use std::collections::HashMap;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::{fs, iter};

use mirlo_core::{Blob, Escaped};
use safetensors::SafeTensors;
use safetensors::tensor::{Metadata, TensorInfo};
use serde_json::{Map, Value, json};

use super::{Layout, Tensor, Weights};
use crate::map::Touched;
use crate::{Error, ErrorKind, OutputFile};

/// The entry of the metadata that has what safetensors has no place for, as JSON.
const NOTES: &str = "mirlo";

/// Readers refuse a larger one.
const LARGEST_HEADER: usize = 100_000_000;

impl Weights {
    /// Reads a file into memory, and opens it. To leave the data on disk, [map it](crate::map_file) instead.
    ///
    /// # Errors
    /// If the file cannot be read, or as for [`read`](Self::read).
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let bytes = fs::read(&path).map_err(|error| Error::reading(&path, error))?;
        Self::read(bytes).map_err(|error| error.in_file(path))
    }

    /// Opens a safetensors file from any writer. Only its header is read.
    ///
    /// # Errors
    /// If it is none, or is damaged.
    pub fn read(bytes: impl Into<Blob>) -> Result<Self, Error> {
        let bytes = bytes.into();
        let (header_size, header) = SafeTensors::read_metadata(&bytes).map_err(|error| {
            let cause = error.to_string();
            Error::unreadable(format_args!("this is no complete safetensors file: {}", Escaped(cause.as_bytes())))
        })?;
        let notes = header.metadata().as_ref().and_then(|metadata| metadata.get(NOTES));
        let notes: Value = notes
            .map_or(Ok(Value::Null), |notes| serde_json::from_str(notes))
            .map_err(|error| Error::unreadable(format_args!("the metadata '{NOTES}' is not JSON: {error}")))?;
        let strings = |list: &Value| {
            list.as_array().into_iter().flatten().filter_map(|it| it.as_str().map(str::to_owned)).collect()
        };
        let data = bytes.slice(size_of::<u64>() + header_size..bytes.len());
        let tensors = header.tensors().into_iter().map(|(name, TensorInfo { dtype, shape, data_offsets })| {
            let layout = Layout { dtype: *dtype, shape: shape.clone() };
            let tensor = Tensor {
                alignment: notes["alignments"][&name].as_u64().and_then(|alignment| alignment.try_into().ok()),
                types: strings(&notes["types"][&name]),
                ..Tensor::new(layout, &data.slice(data_offsets.0..data_offsets.1))
            };
            (name, tensor)
        });
        Ok(Self { tensors: tensors.collect(), absent: strings(&notes["absent"]) })
    }

    /// [Writes](Self::write) a file, which is [replaced](OutputFile) only by a complete result.
    ///
    /// # Errors
    /// As for that.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let mut file = OutputFile::create(&path)?;
        self.write(&mut file).map_err(|error| error.in_file(&path))?;
        file.commit()
    }

    /// Writes a safetensors file. Data from a mapped file passes through a few megabytes at a time. `out` needs no buffer.
    ///
    /// # Errors
    /// If the header would pass the format's limit of 100 MB, or `out` fails.
    pub fn write(&self, mut out: impl Write) -> Result<(), Error> {
        // The format has no padding, so the widest elements go first to keep all aligned.
        let mut tensors = Vec::from_iter(&self.tensors);
        tensors.sort_by_key(|(_, tensor)| std::cmp::Reverse(tensor.layout.dtype.bitsize()));
        let header = self.header(&tensors)?;
        write_parts(&header, &tensors, &mut out).map_err(|error| mirlo_text::PrintError::Io(error).into())
    }

    fn header(&self, tensors: &[(&String, &Tensor)]) -> Result<Vec<u8>, Error> {
        let refusal = |cause: &dyn std::fmt::Display| {
            Error::refused(None, format_args!("safetensors cannot hold the weights: {cause}"))
                .of_kind(ErrorKind::Unwritable)
        };
        let rows = tensors.iter().scan(0, |end, &(name, tensor)| {
            let (Layout { dtype, shape }, start) = (tensor.layout.clone(), *end);
            *end += tensor.size();
            Some((name.clone(), TensorInfo { dtype, shape, data_offsets: (start, *end) }))
        });
        let metadata = HashMap::from([(NOTES.to_owned(), self.notes().to_string())]);
        let header = Metadata::new(Some(metadata), rows.collect()).map_err(|error| refusal(&error))?;
        let mut header = serde_json::to_vec(&header).map_err(|error| refusal(&error))?;
        header.resize(header.len().next_multiple_of(size_of::<u64>()), b' ');
        if header.len() > LARGEST_HEADER {
            return Err(refusal(&"their names and shapes pass its limit of 100 MB"));
        }
        Ok(header)
    }

    fn notes(&self) -> Value {
        let each = |note: fn(&Tensor) -> Option<Value>| {
            Map::from_iter(self.tensors.iter().filter_map(|(name, tensor)| Some((name.clone(), note(tensor)?))))
        };
        json!({
            "alignments": each(|tensor| tensor.alignment.map(Value::from)),
            "types": each(|tensor| (!tensor.types.is_empty()).then(|| json!(tensor.types))),
            "absent": self.absent,
        })
    }
}

fn write_parts(header: &[u8], tensors: &[(&String, &Tensor)], out: &mut dyn Write) -> io::Result<()> {
    let (mut out, mut touched) = (BufWriter::with_capacity(64 << 10, out), Touched::default());
    out.write_all(&(header.len() as u64).to_le_bytes())?;
    out.write_all(header)?;
    for (_, tensor) in tensors {
        if tensor.is_packed {
            tensor.data.write_to(&mut Unpacking { out: &mut out, bits_left: tensor.size() })?;
        } else {
            tensor.data.write_to(&mut out)?;
        }
        touched.add(&tensor.data);
    }
    out.flush()
}

/// Writes a byte for each bit, the lowest first.
struct Unpacking<W> {
    out: W,
    bits_left: usize,
}

impl<W: Write> Write for Unpacking<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let bytes = &bytes[..bytes.len().min(64 << 10)];
        let bits = bytes.iter().flat_map(|&byte| iter::zip([byte; 8], 0..).map(|(byte, bit)| byte >> bit & 1));
        let bits = Vec::from_iter(bits.take(self.bits_left));
        self.bits_left -= bits.len();
        self.out.write_all(&bits).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
