//! The header of a NumPy array.

use std::{fmt, io::Read};

use super::binary::read_exactly;
use crate::error::{Result, bail, quoted};

pub(super) const MAGIC: &[u8] = b"\x93NUMPY";

pub(super) struct ArrayHeader {
    /// What NumPy calls a dtype, such as `<i4`.
    pub cell_type: String,
    pub shape: Vec<usize>,
    is_fortran_order: bool,
}

impl ArrayHeader {
    pub fn new(cell_type: &str, shape: Vec<usize>) -> Self {
        Self { cell_type: cell_type.into(), shape, is_fortran_order: false }
    }

    /// Reads up to the first cell.
    pub fn read(stream: &mut impl Read) -> Result<Self> {
        let header = &read_dictionary(stream)?;
        let cell_type = value_of(header, "descr")?.split(['\'', '"']).nth(1).unwrap_or("").into();
        let is_fortran_order = value_of(header, "fortran_order")?.starts_with("True");
        let shape = value_of(header, "shape")?.trim_start_matches('(').split(')').next().unwrap_or("");
        let Some(shape) = dimensions(shape) else {
            bail!("the array's shape is {}, which is no list of numbers", quoted(shape))
        };
        Ok(Self { cell_type, shape, is_fortran_order })
    }

    /// Refuses an array whose cells are not stored row by row.
    pub fn check_order(&self) -> Result<()> {
        if self.is_fortran_order {
            bail!(Unsupported, "the array is in Fortran order; save numpy.ascontiguousarray(array) instead");
        }
        Ok(())
    }

    pub fn shape_text(&self) -> String {
        self.shape.iter().map(usize::to_string).collect::<Vec<_>>().join(", ")
    }

    /// It takes 128 bytes whatever the shape, so that it can be written again once the count is known.
    pub fn to_bytes(&self) -> Vec<u8> {
        const VERSION: &[u8] = &[1, 0];
        const LENGTH: u16 = 118;
        let dictionary = format!(
            "{{'descr': '{}', 'fortran_order': False, 'shape': ({}{}), }}",
            self.cell_type,
            self.shape_text(),
            if self.shape.len() == 1 { "," } else { "" }
        );
        let padded = format!("{dictionary:width$}\n", width = usize::from(LENGTH) - 1);
        [MAGIC, VERSION, &LENGTH.to_le_bytes(), padded.as_bytes()].concat()
    }
}

impl fmt::Display for ArrayHeader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "of the type {} and the shape {}", quoted(&self.cell_type), quoted(self.shape_text()))
    }
}

/// The Python dictionary that describes the array.
fn read_dictionary(stream: &mut impl Read) -> Result<String> {
    /// Far more than any array of boards needs. The length that a file states is not to be trusted.
    const LONGEST_HEADER: u32 = 1 << 16;
    let mut magic_and_version = [0; 8];
    read_exactly(stream, &mut magic_and_version, "its header")?;
    if !magic_and_version.starts_with(MAGIC) {
        bail!("this is not a NumPy array file");
    }
    let major_version = magic_and_version[MAGIC.len()];
    let bytes_in_length = if major_version == 1 { 2 } else { 4 };
    let mut length = [0; 4];
    read_exactly(stream, &mut length[..bytes_in_length], "its header")?;
    let mut header = vec![0; u32::from_le_bytes(length).min(LONGEST_HEADER) as usize];
    read_exactly(stream, &mut header, "its header")?;
    Ok(String::from_utf8_lossy(&header).into_owned())
}

/// The text of the header from the value of `key` on.
fn value_of<'a>(header: &'a str, key: &str) -> Result<&'a str> {
    match header.split_once(key).and_then(|(_, rest)| rest.split_once(':')) {
        Some((_, value)) => Ok(value.trim_start()),
        None => bail!("the array's header has no `{key}`"),
    }
}

/// The numbers of a shape such as `3, 15, 15`. Python 2 wrote an `L` after each.
fn dimensions(shape: &str) -> Option<Vec<usize>> {
    let numbers = shape.split(',').map(|number| number.trim().trim_end_matches('L'));
    numbers.filter(|number| !number.is_empty()).map(|number| number.parse().ok()).collect()
}

/// The header of an array of one dimension.
pub(crate) fn array_of_bytes_header(length: usize) -> Vec<u8> {
    ArrayHeader::new("|u1", vec![length]).to_bytes()
}
