//! Decompresses Parquet's pages. The parquet crate is told that they are not compressed, because
//! its zstd needs a C compiler, and its codecs allocate whatever size a page claims.

use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::sync::Arc;

use bytes::Bytes;
use parquet::basic::Compression;
use parquet::bloom_filter::Sbbf;
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::RowGroupMetaData;
use parquet::file::reader::{ChunkReader, Length, RowGroupReader, SerializedPageReader};
use parquet::record::reader::RowIter;
use parquet::schema::types::Type;

use crate::files::meter::{Meter, expanding};

use crate::Error;
use crate::files::place::{FilePlace, Opened};

impl Length for FilePlace {
    fn len(&self) -> u64 {
        self.size().unwrap_or(0)
    }
}

impl ChunkReader for FilePlace {
    type T = BufReader<Box<dyn Opened>>;

    fn get_read(&self, start: u64) -> Result<Self::T> {
        let mut file = self.open()?;
        file.seek(SeekFrom::Start(start))?;
        Ok(BufReader::new(file))
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes> {
        let mut bytes = Vec::new();
        if self.get_read(start)?.take(length as u64).read_to_end(&mut bytes)? < length {
            return Err(ParquetError::EOF("a part ends after the file".into()));
        }
        Ok(bytes.into())
    }
}

pub(super) struct RowGroup<'a> {
    pub file: Arc<FilePlace>,
    pub metadata: &'a RowGroupMetaData,
    pub meter: Arc<Meter>,
}

impl RowGroupReader for RowGroup<'_> {
    fn metadata(&self) -> &RowGroupMetaData {
        self.metadata
    }

    fn num_columns(&self) -> usize {
        self.metadata.num_columns()
    }

    fn get_column_page_reader(&self, column: usize) -> Result<Box<dyn PageReader>> {
        let chunk = self.metadata.column(column);
        // Some writers give 0 for no dictionary.
        let dictionary = chunk.dictionary_page_offset().filter(|&offset| offset > 0);
        let start = dictionary.unwrap_or(chunk.data_page_offset());
        let end = u64::try_from(start)?.checked_add(u64::try_from(chunk.compressed_size())?);
        if end.is_none_or(|end| end > self.file.len()) {
            return Err(ParquetError::EOF("a column ends after the file".into()));
        }
        let raw = chunk
            .clone()
            .into_builder()
            .set_dictionary_page_offset(dictionary)
            .set_compression(Compression::UNCOMPRESSED)
            .build()?;
        let rows = usize::try_from(self.metadata.num_rows())?;
        let raw = SerializedPageReader::new(self.file.clone(), &raw, rows, None)?;
        Ok(Box::new(Pages { raw, codec: chunk.compression(), meter: self.meter.clone() }))
    }

    fn get_column_bloom_filter(&self, _: usize) -> Option<&Sbbf> {
        None
    }

    fn get_row_iter(&self, projection: Option<Type>) -> Result<RowIter<'_>> {
        RowIter::from_row_group(projection, self)
    }
}

struct Pages {
    raw: SerializedPageReader<FilePlace>,
    codec: Compression,
    meter: Arc<Meter>,
}

impl Pages {
    /// Decompresses all of `page` but its first `plain` bytes.
    fn decompress(&self, page: &mut Bytes, plain: usize) -> io::Result<()> {
        let (levels, packed) = page.split_at(plain.min(page.len()));
        let mut out = levels.to_vec();
        match self.codec {
            Compression::UNCOMPRESSED => return Ok(()),
            _ if packed.is_empty() => return Ok(()),
            Compression::SNAPPY => {
                let length = snap::raw::decompress_len(packed)?;
                self.meter.expand(length as u64)?;
                out.resize(levels.len() + length, 0);
                snap::raw::Decoder::new().decompress(packed, &mut out[levels.len()..])?
            }
            Compression::GZIP(_) => {
                expanding(flate2::bufread::MultiGzDecoder::new(packed), &self.meter)
                    .read_to_end(&mut out)?
            }
            Compression::ZSTD(_) => {
                let decoder =
                    ruzstd::decoding::StreamingDecoder::new(packed).map_err(io::Error::other)?;
                expanding(decoder, &self.meter).read_to_end(&mut out)?
            }
            _ => {
                return Err(io::Error::other(
                    "only Snappy, gzip and zstd compression are read. Save it with one of those",
                ));
            }
        };
        *page = out.into();
        Ok(())
    }
}

impl PageReader for Pages {
    fn get_next_page(&mut self) -> Result<Option<Page>> {
        let ours =
            |cause: io::Error| ParquetError::External(Error::new("", cause.to_string()).into());
        let mut page = self.raw.get_next_page()?;
        let (bytes, plain) = match &mut page {
            Some(Page::DataPage { buf, .. }) => (buf, 0),
            Some(Page::DictionaryPage { buf, num_values, .. }) => {
                // The parquet crate allocates all of a dictionary's values at once.
                self.meter.expand(u64::from(*num_values) * 32).map_err(ours)?;
                (buf, 0)
            }
            Some(Page::DataPageV2 {
                buf,
                is_compressed: true,
                def_levels_byte_len,
                rep_levels_byte_len,
                ..
            }) => (buf, def_levels_byte_len.saturating_add(*rep_levels_byte_len)),
            _ => return Ok(page),
        };
        self.decompress(bytes, plain as usize).map_err(ours)?;
        Ok(page)
    }

    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>> {
        self.raw.peek_next_page()
    }

    fn skip_next_page(&mut self) -> Result<()> {
        self.raw.skip_next_page()
    }
}

impl Iterator for Pages {
    type Item = Result<Page>;

    fn next(&mut self) -> Option<Result<Page>> {
        self.get_next_page().transpose()
    }
}
