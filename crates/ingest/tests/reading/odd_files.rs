//! Files that look like something else, or that a library stumbles over.

use parquet::data_type::{ByteArray, ByteArrayType, FixedLenByteArrayType};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;

use super::*;

#[test]
fn a_text_is_not_taken_for_an_archive_by_its_letters() {
    let like_tar = format!("{:<256}gustar el sol", "Subject: Hola\n\n");
    let folder =
        Folder::with(&[("spam/1", &like_tar), ("spam/2", "PARENTS evening"), ("spam/3", "ORC\n")]);
    assert_eq!(folder.read(&["spam"]).messages.len(), 3);
}

#[test]
fn a_damaged_mail_in_a_maildir_stops_no_other() {
    let (folder, packed) = (Folder::default(), archives::gzip(b"Subject: Lunch\n\nAt noon?"));
    folder.add("Inbox/cur/1", &packed);
    folder.add("Inbox/cur/2", &packed[..packed.len() - 9]);
    let reading = folder.read(&["Inbox"]);
    assert_eq!((ids(&reading), skipped(&reading)), (vec!["Inbox/cur/1"], vec!["Inbox/cur/2"]));
}

/// Its four files are packed with LZMA. Two have one name, and one is a link.
#[test]
fn each_file_of_a_zip_is_read_or_counted() {
    let reading = file("odd.zip", include_bytes!("fixtures/odd.zip"));
    assert_eq!(pairs(&reading), [("spam", "second"), ("ham", "third")]);
    assert_eq!(skipped(&reading), ["odd.zip/ham/link", "odd.zip/spam/1"]);
}

#[test]
fn a_text_that_was_saved_as_a_formula_is_read() {
    let reading = file("a.xlsx", include_bytes!("fixtures/formulas.xlsx"));
    assert_eq!(pairs(&reading), [("spam", "== Win a prize =="), ("ham", "+1 see you")]);
}

#[test]
fn parquets_uuids_are_spelled_out_and_its_spans_of_time_left_out() {
    let schema = "message mail { required fixed_len_byte_array(16) id (UUID); \
        required fixed_len_byte_array(12) wait (INTERVAL); \
        required binary label (UTF8); required binary text (UTF8); }";
    let schema = Arc::new(parse_message_type(schema).unwrap());
    let mut writer = SerializedFileWriter::new(Vec::new(), schema, Arc::default()).unwrap();
    let mut group = writer.next_row_group().unwrap();
    for bytes in [Vec::from_iter(0xf0..=0xff), vec![0; 12]] {
        let mut column = group.next_column().unwrap().unwrap();
        column.typed::<FixedLenByteArrayType>().write_batch(&[bytes.into()], None, None).unwrap();
        column.close().unwrap();
    }
    for text in ["ham", "see you"] {
        let mut column = group.next_column().unwrap().unwrap();
        column.typed::<ByteArrayType>().write_batch(&[ByteArray::from(text)], None, None).unwrap();
        column.close().unwrap();
    }
    group.close().unwrap();
    let reading = file("a.parquet", writer.into_inner().unwrap());
    assert_eq!(pairs(&reading), [("ham", "see you")]);
    assert_eq!(ids(&reading), ["f0f1f2f3-f4f5-f6f7-f8f9-fafbfcfdfeff"]);
    assert_says(&reading.account.guesses[0].to_string(), &["\"wait\" left out"]);
}

#[test]
fn text_in_another_encoding_is_refused_once_its_words_are_damaged() {
    let russian = b"label,text\nham,\xe4\xe0 \xed\xe5\xf2\nspam,\xef\xf0\xe8\xe7\n";
    assert_says(&refusal("a.csv", russian), &["a.csv", "3 words", "--encoding"]);
    let named = ReadSettings { encoding: Some("windows-1251".into()), ..ReadSettings::default() };
    assert_eq!(pairs(&read_bytes("a.csv", russian, &named).unwrap())[1], ("spam", "приз"));
    let french = b"label,text\nham,un caf\xe9 au lait\nham,d\xe9j\xe0 vu\n";
    assert_says(&refusal("a.csv", french), &["--encoding"]);
    let pounds = b"label,text\nspam,win \xa3100 or \xa35\nham,caf\xe9\n";
    assert_eq!(file("a.csv", pounds).messages.len(), 2);

    let folder = Folder::default();
    folder.add("c/ham/1.txt", b"\xe4\xe0 \xed\xe5\xf2");
    folder.add("c/spam/1.txt", b"\xef\xf0\xe8\xe7");
    assert_says(&folder.refusal(&["c"]), &["--encoding"]);
}

#[test]
fn a_label_in_front_of_every_line_is_no_part_of_the_text() {
    for separator in ["|", "\t", ";", ","] {
        let lines = |label| {
            ["see you soon", "call me back", "lunch at noon"]
                .map(|text| format!("{label}{separator}{text}\n"))
                .concat()
        };
        let folder = Folder::with(&[("c/ok.txt", &lines("OK")), ("c/otp.txt", &lines("OTP"))]);
        let reading = folder.read(&["c"]);
        assert_eq!((reading.messages.len(), pairs(&reading)[3]), (6, ("otp", "see you soon")));
        assert_eq!(pairs(&folder.read(&["ham=c/ok.txt"]))[0], ("ham", "see you soon"));
    }
    let greetings = Folder::with(&[("a.txt", "Hi, see you\nHi, call me\nHi, lunch?\n")]);
    assert_eq!(pairs(&greetings.read(&["ham=a.txt"]))[0], ("ham", "Hi, see you"));
}

#[test]
fn a_date_of_digits_alone_is_that_date_or_none() {
    for (written, meant) in [
        ("2024032514", "2024-03-25T14:00:00Z"),
        ("202403251430", "2024-03-25T14:30:00Z"),
        ("202403251430.0", "2024-03-25T14:30:00Z"),
        ("20240325143059", "2024-03-25T14:30:59Z"),
        ("20240325143059123", "2024-03-25T14:30:59Z"),
        ("20240325T143059Z", "2024-03-25T14:30:59Z"),
        ("1711377059", "2024-03-25T14:30:59Z"),
        ("1711377059000", "2024-03-25T14:30:59Z"),
        ("2403251430", ""),
        ("250320241430", ""),
    ] {
        let reading = file("a.csv", format!("label,text,date\nham,see you,{written}\n"));
        assert_eq!(date(&reading.messages[0]), meant, "{written}");
    }
}

#[test]
fn a_panic_inside_a_readers_library_becomes_an_error_about_the_file() {
    let (name, sound) = FIXTURES[2];
    let error_with_damage_at = |place: usize| {
        let mut bytes = sound.to_vec();
        bytes[place] ^= 1;
        read_bytes(name, &bytes, &ReadSettings::default()).err().map(|error| error.to_string())
    };
    let caught = (0..sound.len())
        .filter_map(error_with_damage_at)
        .find(|error| error.contains("its structure is inconsistent"));
    assert_says(&caught.expect("some damage makes the parquet crate panic"), &[name]);
}
