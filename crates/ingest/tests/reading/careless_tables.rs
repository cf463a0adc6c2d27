//! Tables that could be misread in silence, or refused for a wrong reason.

use spamlab_corpus::Label;
use zip::CompressionMethod::{Bzip2, Deflated};

use super::*;

fn positive(reading: &Reading) -> Option<String> {
    let corpus = spamlab_corpus::Corpus::new(reading.messages.clone()).unwrap();
    Label::positive_among(corpus.labels()).map(|class| corpus.labels()[class].to_string())
}

#[test]
fn two_stray_quotes_merge_no_rows_in_silence() {
    let table = "ham\t\"look here\nspam\twin now\nham\tit is 12\"\nspam\tcheap pills\n";
    let tabbed = file("a.tsv", table);
    assert_eq!(tabbed.messages.len(), 4);
    assert_says(&tabbed.account.warnings[0], &["a.tsv", "closes on a later one"]);
    assert_says(&refusal("a.csv", table.replace('\t', ",")), &["a.csv:1", "further rows"]);
    let label_last = "text,label\n\"look here,ham\nwin now,spam\nit is 12\",ham\npills,spam\n";
    assert_says(&refusal("a.csv", label_last), &["a.csv:2", "further rows"]);
    assert_eq!(
        file("a.csv", "1,\"You win\n1,000 pounds\"\n0,See you\n1,Cheap pills\n").messages.len(),
        3
    );
    let letters = file("a.csv", "no,\"Hi,\nBob\"\nno,\"Coming?\nyes, at 8\"\nyes,Win cash\n");
    assert_eq!((letters.messages.len(), letters.account.warnings.len()), (3, 1));
    let sound = file("a.tsv", "ham\t\"two\nlines\"\nspam\twin now\n");
    assert_eq!((pairs(&sound)[0], sound.account.warnings.len()), (("ham", "two\nlines"), 0));
}

#[test]
fn files_named_for_a_label_hold_one_message_a_line() {
    let (ham, spam) =
        ("see you, at noon\nnice day, is it\n", "win big, right now\ncheap pills, for you\n");
    let folder = Folder::with(&[
        ("c/ham-examples.txt", ham),
        ("c/Spam.txt", spam),
        ("d/my_spam_2025.txt", spam),
        ("e/spam/spam.txt", spam),
    ]);
    let expected = [
        ("ham", "see you, at noon"),
        ("ham", "nice day, is it"),
        ("spam", "win big, right now"),
        ("spam", "cheap pills, for you"),
    ];
    assert_eq!(pairs(&folder.read(&["c/ham-examples.txt", "d/my_spam_2025.txt"])), expected);
    assert_eq!(pairs(&folder.read(&["c"])), [&expected[2..], &expected[..2]].concat());
    assert_eq!(folder.read(&["e"]).messages.len(), 1);
    let table = "ads,win big\nads,cheap pills\nwork,see you\nwork,at noon\n";
    assert_eq!(pairs(&file("spam_corpus.txt", table))[0], ("ads", "win big"));
}

#[test]
fn under_a_name_for_ham_the_no_is_positive_also_after_writing() {
    for (name, no, yes) in
        [("is_ham", "0", "1"), ("NotSpam", "false", "true"), ("isLegit", "no", "yes")]
    {
        let reading =
            file("a.csv", format!("text,{name}\nwin big,{no}\nsee you,{yes}\nat noon,{yes}\n"));
        assert_eq!(positive(&reading).as_deref(), Some(no));
        for (name, bytes) in written(&reading.messages) {
            let back = file(name, bytes);
            assert_eq!((positive(&back).as_deref(), &back.messages), (Some(no), &reading.messages));
        }
    }
    let usual = file("a.csv", "text,is_spam\nwin big,1\nsee you,0\n");
    assert_eq!(positive(&usual).as_deref(), Some("1"));
}

#[test]
fn a_label_with_stray_punctuation_is_warned_of() {
    for (common, other) in [("ham", "spam"), ("sport", "tech")] {
        let rows = format!("{common},see you\n{other},win big\n").repeat(9);
        let reading = file("a.csv", format!("label,text\n{rows}{common}!,at noon\n"));
        assert_says(&reading.account.warnings[0], &["rare label", &format!("\"{common}!\"")]);
    }
    assert_eq!(file("a.csv", "label,text\n1,a b\n-1,c d\n-1,e f\n").account.warnings, []);
}

#[test]
fn a_row_of_data_is_no_header_and_no_title() {
    let rows =
        "SMS,HAM,see you at noon\nSMS,SPAM,win a prize\nSMS,SPAM,cheap pills\nSMS,SPAM,act now\n";
    let expected = [("ham", "see you at noon"), ("spam", "win a prize")];
    assert_eq!(pairs(&file("a.csv", rows))[..2], expected);
    let dated = rows.replace("SMS,", "SMS,13 March 2020 at 10:00,");
    assert_eq!(pairs(&file("a.csv", dated))[0], ("ham", "see you at noon"));
    for (first, count) in [("# 1 in town,spam", 3), ("# made on Monday, by Ann", 2)] {
        let reading = file("a.csv", format!("{first}\nsee you,ham\nat noon,ham\n"));
        assert_eq!(reading.messages.len(), count);
    }
}

#[test]
fn a_missing_value_is_no_value() {
    let reading = file("a.csv", "text,label,from,subject,date,x\nsee you,ham,NA,NaN,NaT,\\N\n");
    let expected = Message::new("a.csv:2", "see you").labelled("ham");
    assert_eq!((reading.messages, reading.account.warnings.len()), (vec![expected], 0));
    let record = r#"{"text": "NaN \" NaN\\", "label": "ham", "x": NaN, "y": -Infinity}"#;
    for (name, json) in
        [("a.json", format!("[{record}]")), ("a.txt", format!("{record}\n{record}"))]
    {
        let message = file(name, json).messages.remove(0);
        assert_eq!((&*message.text, message.columns.len()), ("NaN \" NaN\\", 0));
    }
}

#[test]
fn a_doubtful_date_is_no_date() {
    let dated = |header: &str, [first, second]: [&str; 2]| {
        let table = format!("text,label,{header}\na b,ham,{first}\nc d,spam,{second}\n");
        let Reading { messages, account } = file("a.csv", table);
        (date(&messages[0]), String::from_iter(account.warnings.iter().map(ToString::to_string)))
    };
    let (none, warning) = dated("date", ["25-01-14", "25-01-20"]);
    assert_says(&format!("[{none}] {warning}"), &["[]", "start with the year"]);
    let (first, warning) = dated("date", ["14/01/25", "20/01/25"]);
    assert_eq!([first, warning], ["2025-01-14T00:00:00Z", ""]);
    for time in ["2:30 PM", "14:30:00", "0.604166667"] {
        let (first, _) = dated("date,time", [&format!("2025-01-14,{time}"), "2025-01-15,"]);
        assert_eq!(first, "2025-01-14T14:30:00Z");
    }
    let (none, warning) = dated("date", ["invoice 7 of june 25", "2025-01-15"]);
    assert_says(&format!("[{none}] {warning}"), &["[]", "could not be read"]);
}

#[test]
fn a_hidden_sheet_is_not_read() {
    let cell = |text: &str| format!("<table-cell><p>{text}</p></table-cell>");
    let row = |a, b| format!("<table-row>{}{}</table-row>", cell(a), cell(b));
    let sheet = |name, text| {
        let rows = row("label", "text") + &row("ham", text);
        format!("<table name='{name}' style-name='{name}'>{rows}</table>")
    };
    let style = "<style name='old'><table-properties display='false'/></style>";
    let content =
        format!("<document>{style}{}{}</document>", sheet("old", "c d"), sheet("new", "a b"));
    let reading = file("a.ods", archives::zip(Deflated, &[("content.xml", &content)]));
    assert_eq!(pairs(&reading), vec![("ham", "a b")]);
    assert_eq!(reading.account.ignored[0].reason.to_string(), "a hidden sheet");
}

#[test]
fn sparks_folders_give_their_labels_and_no_records_of_their_own() {
    let folder = Folder::with(&[
        ("t/_SUCCESS", ""),
        ("t/_committed_7", "done"),
        ("t/year=2025/is_ham=0/part-0.csv", "text,size\nwin big,1\ncheap pills,2\n"),
        ("t/year=2025/is_ham=1/part-0.csv", "text,size\nsee you,1\n"),
        ("m/spam/_1", "a mail"),
    ]);
    let reading = folder.read(&["t"]);
    assert_eq!(pairs(&reading), [("0", "win big"), ("0", "cheap pills"), ("1", "see you")]);
    assert_eq!((positive(&reading).as_deref(), reading.account.seen), (Some("0"), 3));
    assert_eq!(folder.read(&["m"]).messages.len(), 1);
}

#[test]
fn a_table_that_is_passed_over_for_its_name_is_warned_of() {
    let table = "label,text\nham,see you\nspam,win big\n";
    let account = Folder::with(&[("t/_a.csv", table), ("t/b.csv", table)]).read(&["t"]).account;
    assert_eq!((account.seen, account.ignored.len()), (2, 1));
    assert_says(&account.warnings[0], &["t/_a.csv", "was ignored"]);
}

#[test]
fn sound_files_are_read() {
    let features: String = (0..30).map(|n| format!("f{n},")).collect();
    let wide = format!("{features}text,label\n{}今晚见,ham\n", "1,".repeat(30));
    assert_eq!(pairs(&file("a.csv", wide)), [("ham", "今晚见")]);
    let table = "label,text\nham,see you\n";
    assert_eq!(file("a.zip", archives::zip(Bzip2, &[("a.csv", table)])).messages.len(), 1);
    assert_eq!(file("not-really.zip", table).messages.len(), 1);
    assert_eq!(file("a.parquet", include_bytes!("fixtures/repeats.parquet")).messages.len(), 1500);
    let no_dictionary = include_bytes!("fixtures/no-dictionary.parquet");
    assert_eq!(file("a.parquet", no_dictionary).messages.len(), 2);
}

#[test]
fn a_refusal_names_what_the_file_is() {
    let words: String = (0..30).map(|n| format!(",word{n}")).collect();
    let counts =
        format!("name,text{words},label\n{}", format!("Mail 1,2{},1\n", ",0".repeat(30)).repeat(4));
    let document =
        archives::zip(Deflated, &[("[Content_Types].xml", ""), ("word/document.xml", "")]);
    for (content, says) in [
        (&b"% about\n@RELATION mail\n@data\nham,'a b'\nspam,'c d'\n"[..], "ARFF"),
        (b"ARROW1\0\0", "Arrow"),
        (b"SQLite format 3\0", "SQLite"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:1\n", "git lfs pull"),
        (counts.as_bytes(), "word counts"),
        (&document, "document"),
    ] {
        let message = refusal("a.csv", content);
        assert!(message.contains(says) && !message.contains("damaged"), "{message}");
    }
}

#[test]
fn a_column_may_be_called_by_one_of_its_labels() {
    for header in ["message,spam", "Body,Junk", "text,ham"] {
        let reading =
            file("a.csv", format!("{header}\nWin cash,spam\nSee you,ham\nFree pills,junk\n"));
        assert_eq!(
            pairs(&reading),
            [("spam", "Win cash"), ("ham", "See you"), ("junk", "Free pills")]
        );
    }
    assert_eq!(file("a.csv", "Win cash,spam\nSee you,ham\ntext,spam\n").messages.len(), 3);
    let with_channels = "ham,sms,See you\nspam,sms,Win cash\nham,web,At noon\nham,web,On Friday\n";
    assert_eq!(file("a.csv", with_channels).messages.len(), 4);
}

#[test]
fn a_text_may_be_a_word_for_no_value() {
    let reading =
        file("a.csv", "label,text\nham,NA\nham,null\nham,#NAME?\nspam,Win cash\nNA,No label\n");
    assert_eq!(
        pairs(&reading),
        [("ham", "NA"), ("ham", "null"), ("ham", ""), ("spam", "Win cash")]
    );
}

#[test]
fn rows_that_a_spreadsheet_put_into_one_cell_each_are_refused() {
    for padding in ["", ";;"] {
        let table = format!(
            "label,text{padding}\nspam,Win cash{padding}\n\"ham,\"\"Hi, Ann\"\"\"{padding}\n"
        );
        assert_says(&refusal("a.csv", table), &["a.csv:3", "wrong separator"]);
    }
}

#[test]
fn outlooks_export_keeps_subjects_and_senders_and_is_labelled_by_its_name() {
    let export = |word: &str| {
        let row = |n| {
            format!(
                "{word} {n},About the {word} {n},Name {},a{n}@example.org,SMTP,Nell,nell@example.org,Normal\n",
                n % 2
            )
        };
        "Subject,Body,From: (Name),From: (Address),From: (Type),To: (Name),To: (Address),Importance\n".to_owned()
            + &String::from_iter((0..6).map(row))
    };
    let reading = Folder::with(&[("ham.csv", &export("atlas")), ("spam.csv", &export("prize"))])
        .read(&["ham.csv", "spam.csv"]);
    assert_eq!(
        pairs(&reading)[5..7],
        [("ham", "atlas 5\n\nAbout the atlas 5"), ("spam", "prize 0\n\nAbout the prize 0")]
    );
    assert_eq!(reading.messages[0].sender.as_deref(), Some("a0@example.org"));
    assert!(reading.account.is_mailbox);
}

#[test]
fn a_table_of_empty_texts_is_described_by_its_first_row() {
    let reading = file("a.tsv", "ham\tSee you soon\nham\t\nspam\t\nspam\t\n");
    assert_says(
        &reading.account.warnings[0],
        &["most texts", "the first row is \"ham\", \"See you soon\""],
    );
}
