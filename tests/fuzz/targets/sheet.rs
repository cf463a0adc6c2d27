//! The XML inside ods and xlsx. It is zipped here, since no mutation survives a zip's checksum.
#![no_main]

use std::io::{Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

const XLSX_PARTS: [(&str, &str); 4] = [
    (
        "_rels/.rels",
        r#"<Relationships><Relationship Id="w" Target="xl/workbook.xml"
        Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/>
        </Relationships>"#,
    ),
    (
        "xl/workbook.xml",
        r#"<workbook xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">
        <sheets><sheet name="mail" sheetId="1" r:id="s"/></sheets></workbook>"#,
    ),
    (
        "xl/_rels/workbook.xml.rels",
        r#"<Relationships><Relationship Id="s" Target="worksheets/sheet.xml"
        Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet"/>
        </Relationships>"#,
    ),
    (
        "xl/styles.xml",
        r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs></styleSheet>"#,
    ),
];

libfuzzer_sys::fuzz_target!(init: spamlab_ingest::silence_caught_panics(), |input: &[u8]| {
    let Some((name, xml)) = spamlab_fuzz::named(input) else { return };
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |part: &str, content: &[u8]| {
        let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        zip.start_file(part, stored).unwrap();
        zip.write_all(content).unwrap();
    };
    let name = if name.starts_with("ods") {
        add("content.xml", xml);
        "book.ods"
    } else {
        XLSX_PARTS.iter().for_each(|(part, content)| add(part, content.as_bytes()));
        // Each reader passes over the other's elements, so one document serves as both.
        add("xl/sharedStrings.xml", xml);
        add("xl/worksheets/sheet.xml", xml);
        "book.xlsx"
    };
    spamlab_fuzz::check_reading(name, zip.finish().unwrap().get_ref());
});
