//! A confusion matrix as someone typed or pasted it.

mod axes;
mod cells;
mod square;

use std::io::Read;
use std::path::Path;

pub use self::axes::Matrix;
use crate::decode::decode;
use crate::error::At;
use crate::files::input;
use crate::{Error, limits};

/// Reads counts with commas or space between them, with or without names, brackets and a title.
pub fn read_matrix(path: &Path) -> Result<Matrix, Error> {
    let (name, mut bytes) = (path.display().to_string(), Vec::new());
    let file = input::open(path)?;
    file.take(limits::MATRIX_BYTES as u64 + 1).read_to_end(&mut bytes).at(&name)?;
    if bytes.len() > limits::MATRIX_BYTES {
        return Err(Error::new(name, limits::too_large("the matrix", limits::MATRIX_BYTES)));
    }
    let mut undecodable = 0;
    let text = decode(&bytes, encoding_rs::UTF_8, &mut undecodable);
    if undecodable > 0 || text.contains('\0') {
        return Err(Error::new(name, "it is not UTF-8 text. Save it as CSV in UTF-8"));
    }
    square::find(cells::split(&text)).and_then(axes::arrange).map_err(|fault| match fault.line {
        Some(line) => Error::new(format!("{name}:{line}"), fault.cause),
        None => Error::new(name, fault.cause),
    })
}
