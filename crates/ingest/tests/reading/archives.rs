use std::io::{Cursor, Write};

use zip::CompressionMethod::{self, Deflated};

use super::*;

pub(super) const FILES: [(&str, &str); 4] = [
    ("c/ham/1", "Subject: Lunch\n\nAt noon?"),
    ("c/spam/1", "Subject: Win\n\nA prize"),
    ("c/readme.txt", "About"),
    ("__MACOSX/c/spam/._1", "Finder"),
];

pub(super) fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut out = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    out.write_all(bytes).unwrap();
    out.finish().unwrap()
}

fn bzip2(bytes: &[u8]) -> Vec<u8> {
    let mut out = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    out.write_all(bytes).unwrap();
    out.finish().unwrap()
}

pub(super) fn tar(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut out = tar::Builder::new(Vec::new());
    for (name, content) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.as_ref().len() as u64);
        out.append_data(&mut header, name, content.as_ref()).unwrap();
    }
    out.into_inner().unwrap()
}

pub(super) fn zip(method: CompressionMethod, files: &[(&str, &str)]) -> Vec<u8> {
    let mut out = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = zip::write::SimpleFileOptions::default().compression_method(method);
    for &(name, content) in files {
        out.start_file(name, options).unwrap();
        out.write_all(content.as_bytes()).unwrap();
    }
    out.finish().unwrap().into_inner()
}

fn all() -> [(&'static str, Vec<u8>); 4] {
    let (tar, zip) = (tar(&FILES), zip(Deflated, &FILES));
    [("a.tar.gz", gzip(&tar)), ("a.tar.bz2", bzip2(&tar)), ("a.tar", tar), ("a.zip", zip)]
}

#[test]
fn an_archive_reads_as_its_folder_does() {
    let folder = Folder::with(&FILES);
    for (name, bytes) in all() {
        folder.add(name, &bytes);
        for reading in [file(name, &bytes), folder.read(&[name])] {
            assert_eq!(pairs(&reading), pairs(&folder.read(&["c"])));
            assert_eq!(reading.messages[0].id, format!("{name}/c/ham/1"));
            assert_eq!(reading.account.seen, 2);
        }
    }
}

#[test]
fn every_stream_of_a_compressed_file_is_read() {
    for pack in [gzip, bzip2] {
        let bytes = [pack(b"label,text\nham,one\n"), pack(b"spam,two\n")].concat();
        assert_eq!(pairs(&file("a.csv.gz", bytes)), [("ham", "one"), ("spam", "two")]);
    }
}

#[test]
fn a_cut_archive_is_an_error_wherever_it_is_cut() {
    for (name, bytes) in all() {
        for length in (8..bytes.len()).step_by(8) {
            assert_says(&refusal(name, &bytes[..length]), &[name, "cut short or damaged"]);
        }
    }
}

#[test]
fn a_wrong_checksum_is_an_error() {
    let mut bytes = gzip(&tar(&FILES));
    let checksum = bytes.len() - 8;
    bytes[checksum] ^= 1;
    assert_says(&refusal("a.tar.gz", bytes), &["damaged"]);
}

#[test]
fn a_decompression_bomb_is_refused() {
    let bomb = gzip(&vec![b'a'; 1 << 20]).repeat(4000);
    let error = read_bytes("bomb.gz", &bomb, &optional()).unwrap_err();
    assert_says(&error.to_string(), &["bomb.gz", "limit of 100 times"]);
}

#[test]
fn endless_nesting_is_refused() {
    let nested = (0..20).fold(tar(&FILES), |bytes, _| gzip(&bytes));
    assert_says(&refusal("a.gz", nested), &["nest deeper"]);
}
