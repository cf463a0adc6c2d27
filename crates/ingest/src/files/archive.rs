//! gzip, bzip2, tar and zip, read as streams. Nothing is written to disk.

use std::collections::HashSet;
use std::io::{self, BufReader, Read, Seek};

use super::input::{self, Input};
use super::meter::{self, Meter, expanding};
use crate::error::At;
use crate::mailboxes::maildir;
use crate::{Batch, Error, ReadContext, Result, limits, paths};

/// What to do with each file of an archive.
type ReadMember = fn(Input, ReadContext, &mut Batch) -> Result<()>;

const GZIP: &[u8] = b"\x1f\x8b";
const NOT_A_FILE: &str = "it is a link or a special file. Unpack the archive first";
const SAME_NAME: &str = "a later file in the archive has the same name. Unpack it, and keep both";

pub(crate) fn is_compressed(head: &[u8]) -> bool {
    // bzip2's name and block size are followed by the mark of a block, or of the end.
    head.starts_with(GZIP)
        || matches!(
            head,
            [b'B', b'Z', b'h', b'1'..=b'9', 0x31, 0x41, ..]
                | [b'B', b'Z', b'h', b'1'..=b'9', 0x17, 0x72, ..]
        )
}

pub(crate) fn is_zip(head: &[u8]) -> bool {
    head.starts_with(b"PK\x03\x04") || head.starts_with(b"PK\x05\x06")
}

/// Whether it is a zip whose first name, which starts at byte 30, is one that Microsoft Office uses.
pub(crate) fn is_office_file(head: &[u8]) -> bool {
    let starts = |name: &str| head.get(30..).is_some_and(|rest| rest.starts_with(name.as_bytes()));
    ["[Content_Types].xml", "_rels/", "docProps/", "xl/"].into_iter().any(starts)
}

/// For what is inside a compressed file or an archive. The outermost one's meter counts all layers.
fn nested<'a>(cx: ReadContext<'a>, meter: Option<&'a Meter>) -> Result<ReadContext<'a>> {
    let limit = limits::ARCHIVE_DEPTH;
    if cx.depth >= limit {
        let cause = format!("archives nest deeper than the limit of {limit}. Unpack it first");
        return Err(Error::new(cx.name, cause));
    }
    Ok(ReadContext { depth: cx.depth + 1, meter: cx.meter.or(meter), ..cx })
}

/// Passes the decompressed content of a gzip or bzip2 file to `read`.
pub(crate) fn decompress<T>(
    input: Input,
    cx: ReadContext,
    read: impl FnOnce(Input, ReadContext) -> Result<T>,
) -> Result<T> {
    let meter = Meter::default();
    let cx = nested(cx, Some(&meter))?;
    let is_gzip = input.head.starts_with(GZIP);
    let packed = meter::packed(input.stream(), &meter);
    // Parallel compressors write many streams one after another, and the plain decoders stop
    // after the first.
    let decoder: Box<dyn Read> = if is_gzip {
        Box::new(flate2::read::MultiGzDecoder::new(packed))
    } else {
        Box::new(bzip2::read::MultiBzDecoder::new(packed))
    };
    let mut inside =
        BufReader::with_capacity(1 << 16, expanding(decoder, cx.meter.unwrap_or(&meter)));
    let result = read(Input::new(&mut inside, None).at(cx.name)?, cx)?;
    // The checksum comes last.
    io::copy(&mut inside, &mut io::sink()).at(cx.name)?;
    Ok(result)
}

pub(crate) fn read_tar(
    input: Input,
    cx: ReadContext,
    read: ReadMember,
    batch: &mut Batch,
) -> Result<()> {
    let name = cx.name;
    let failed = |cause: io::Error| {
        let words = cause.to_string();
        let is_reworded = words.contains("the limit") || words.contains("damaged");
        if is_reworded { Error::new(name, words) } else { Error::damaged(name, words) }
    };
    let mut members = Members::new(nested(cx, None)?, read, batch);
    let mut archive = tar::Archive::new(BufReader::new(input.stream()));
    for member in archive.entries().map_err(failed)? {
        let mut member = member.map_err(failed)?;
        let path = String::from_utf8_lossy(&member.path_bytes()).into_owned();
        let kind = member.header().entry_type();
        if kind.is_file() && !path.ends_with('/') {
            members.add(&path, member.size(), &mut member)?;
        } else if !(kind.is_file() || kind.is_dir() || kind.is_pax_global_extensions()) {
            members.skip(&path, NOT_A_FILE)?;
        }
    }
    // If a tar file is cut between two members, only its missing end blocks show it.
    if io::copy(&mut archive.into_inner(), &mut io::sink()).at(name)? < 512 {
        return Err(Error::damaged(name, "its end is missing"));
    }
    members.flush()
}

pub(crate) fn read_zip(
    input: Input,
    cx: ReadContext,
    read: ReadMember,
    batch: &mut Batch,
) -> Result<()> {
    let name = cx.name;
    let mut file = BufReader::new(input.into_seekable().at(name)?.open().at(name)?);
    let mut unread = file.seek(io::SeekFrom::End(0)).at(name)?;
    let own_meter = Meter::default();
    let meter = cx.meter.unwrap_or(&own_meter);
    let mut members = Members::new(nested(cx, Some(meter))?, read, batch);
    let mut archive = zip::ZipArchive::new(file).damaged_at(name)?;
    for number in 0..archive.len() {
        let member = archive
            .by_index(number)
            .map_err(|cause| Error::new(name, format!("{cause}. Try to unpack it first")))?;
        // A zip bomb's members overlap, and so claim more compressed bytes than the file has.
        let packed = member.compressed_size().min(unread);
        unread -= packed;
        own_meter.count_packed(packed);
        let path = member.name().at(name)?.to_string();
        if member.is_symlink() {
            members.skip(&path, NOT_A_FILE)?;
        } else if !member.is_dir() {
            members.add(&path, member.size(), &mut expanding(member, meter))?;
        }
    }
    if archive.has_duplicate_names() {
        let start = archive.central_directory_start();
        for path in overwritten_names(archive.into_inner(), start).at(name)? {
            members.skip(&path, SAME_NAME)?;
        }
    }
    members.flush()
}

/// The zip crate keeps only the last file of each name, and does not say which others there were.
/// Each entry of the directory at `start` has 46 bytes, with the lengths of its name, extra field and
/// comment at byte 28, and then those three.
fn overwritten_names(mut zip: impl Read + Seek, start: u64) -> io::Result<Vec<String>> {
    let mut met = HashSet::new();
    let mut overwritten = Vec::new();
    let mut entry = [0; 46];
    zip.seek(io::SeekFrom::Start(start))?;
    while zip.read_exact(&mut entry).is_ok() && entry.starts_with(b"PK\x01\x02") {
        let length = |at: usize| u16::from_le_bytes([entry[at], entry[at + 1]]);
        let mut name = vec![0; length(28).into()];
        zip.read_exact(&mut name)?;
        zip.seek_relative(i64::from(length(30)) + i64::from(length(32)))?;
        if let Some(name) = met.replace(name).filter(|name| !name.ends_with(b"/")) {
            overwritten.push(String::from_utf8_lossy(&name).into_owned());
        }
    }
    Ok(overwritten)
}

/// An archive is unpacked on one thread. Its small members are buffered here, then parsed in
/// parallel.
struct Members<'a> {
    archive: ReadContext<'a>,
    read: ReadMember,
    batch: &'a mut Batch,
    waiting: Vec<(String, Vec<u8>)>,
    waiting_bytes: usize,
    count: usize,
}

impl<'a> Members<'a> {
    const SMALL: u64 = 1 << 20;

    fn new(archive: ReadContext<'a>, read: ReadMember, batch: &'a mut Batch) -> Self {
        Members { archive, read, batch, waiting: Vec::new(), waiting_bytes: 0, count: 0 }
    }

    fn name(&mut self, path: &str) -> Result<String> {
        let archive = self.archive.name;
        self.count += 1;
        limits::check_count("files", self.count, limits::RECORDS).at(archive)?;
        if path.len() > limits::NAME_BYTES {
            let cause = format!("a name in it is over the limit of {} bytes", limits::NAME_BYTES);
            return Err(Error::new(archive, cause));
        }
        Ok(format!("{archive}/{}", paths::join("", path)))
    }

    fn skip(&mut self, path: &str, reason: &str) -> Result<()> {
        self.name(path).map(|name| self.batch.account.skip(name, reason))
    }

    fn add(&mut self, path: &str, size: u64, content: &mut dyn Read) -> Result<()> {
        let name = self.name(path)?;
        let cx = self.archive.member(&name);
        if in_hidden_folder(&name[self.archive.name.len()..]) {
            self.batch.account.ignore(name, "in a hidden folder");
            return Ok(());
        }
        if input::ignore(cx, &mut self.batch.account) {
            return Ok(());
        }
        if size > Self::SMALL {
            self.flush()?;
            return (self.read)(Input::new(content, None).at(&name)?, cx, self.batch);
        }
        let mut bytes = Vec::with_capacity(size as usize);
        if content.take(size + 1).read_to_end(&mut bytes).at(&name)? as u64 != size {
            return Err(Error::damaged(name, "it is not as long as the archive says"));
        }
        self.waiting_bytes += name.len() + bytes.len();
        self.waiting.push((name, bytes));
        if self.waiting_bytes > 4 << 20 { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<()> {
        self.waiting_bytes = 0;
        self.batch.read_each(&std::mem::take(&mut self.waiting), |(name, bytes), batch| {
            (self.read)(
                Input::new(&mut &bytes[..], None).at(name)?,
                self.archive.member(name),
                batch,
            )
        })
    }
}

fn in_hidden_folder(path: &str) -> bool {
    let folders = paths::split(path).0.split('/');
    let next = path.split('/').skip(1);
    // mbsync may nest a Maildir's folders, as in `.Archive/.2024/cur`.
    let leads_to_mail = |next: &str| maildir::is_part(next) || paths::is_hidden_folder(next);
    folders.zip(next).any(|(name, next)| paths::is_hidden_folder(name) && !leads_to_mail(next))
}
