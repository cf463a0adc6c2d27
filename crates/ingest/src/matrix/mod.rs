//! A confusion matrix as someone typed or pasted it.

mod axes;
mod cells;
mod square;

pub use self::axes::Matrix;
use crate::decode::decode;
use crate::{Error, Result, Source, limits};

/// Reads counts with commas or space between them, with or without names, brackets and a title.
pub fn read_matrix(source: &Source) -> Result<Matrix> {
    let name = &source.path().display().to_string();
    let bytes = source.bytes(limits::MATRIX_BYTES)?;
    let mut undecodable = 0;
    let text = decode(&bytes, encoding_rs::UTF_8, &mut undecodable);
    if undecodable > 0 || text.contains('\0') {
        return Err(Error::new(name, "it is not UTF-8 text. Save it as CSV in UTF-8"));
    }
    square::read(cells::split(&text, name), name)
}
