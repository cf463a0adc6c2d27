use super::*;

const CLEAN: [(&str, &str); 3] =
    [("ham", "Lunch, then?"), ("spam", "Win a prize"), ("ham", "See you")];

#[test]
fn a_table_as_people_save_it_reads_like_a_clean_one() {
    let tables = [
        "label,text\nham,\"Lunch, then?\"\nspam,Win a prize\nham,See you\n",
        "\u{feff}Message;CLASS\r\nLunch, then?;Ham\r\n\r\n;\r\nWin a prize; SPAM \r\nSee you;ham.",
        "Our mail, 2024\n\nv1\tv2\nham\tLunch, then?\nspam\tWin a prize\nham\tSee you\n",
        "sep=|\rham|Lunch, then?\rspam|Win a prize\rham|See you\r",
        "Export,\nlabel,text\nham,Lunch, then?\nspam,Win a prize\nlabel,text\nham,See you\nTotal,\n",
        "label, text\nham, \"Lunch, then?\"\nspam, Win a prize\nham, See you\n",
        "text,label\nLunch, then?,ham\nWin a prize,spam\nSee you,ham\n",
        "v1,v2,,,\nham,Lunch, then?,,\nspam,Win a prize,,,\nham,See you,,,\n",
        "Text;Group;GroupText\nLunch, then?;2;Ham\nWin a prize;1;Spam\nSee you;2;Ham\n",
        "label,text\n1,ham,\"Lunch, then?\"\n2,spam,Win a prize\n3,ham,See you\n",
        "| label | text |\n|---|---|\n| ham | Lunch, then? |\n| spam | Win a prize |\n| ham | See you |",
        "__label__ham Lunch, then?\n__label__spam Win a prize\n__label__ham\tSee you\n",
        r#"[{"y":"ham","sms":"Lunch, then?"},{"sms":"Win a prize","y":"spam"},{"y":"ham","sms":"See you"}]"#,
        r#"{"label":{"0":"ham","1":"spam","2":"ham"},"text":{"0":"Lunch, then?","1":"Win a prize","2":"See you"}}"#,
        r#"{"columns":["a","b"],"data":[["ham","Lunch, then?"],["spam","Win a prize"],["ham","See you"]]}"#,
    ];
    for table in tables {
        assert_eq!(pairs(&file("table", table)), CLEAN, "{table}");
    }
    let utf16 = format!("\u{feff}{}", tables[0]);
    let utf16: Vec<u8> = utf16.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(pairs(&file("table.csv", utf16)), CLEAN);
}

#[test]
fn tab_separated_files_read_quoted_or_not() {
    let unquoted = file("sms", "ham\t\"Hi there\nspam\tWin \"big\" now\nham\t\"Bye\"\n");
    let expected = [("ham", "\"Hi there"), ("spam", "Win \"big\" now"), ("ham", "\"Bye\"")];
    assert_eq!(pairs(&unquoted), expected);
    let quoted = file("sms", "ham\t\"Hi\nthere\"\nspam\t\"Win \"\"big\"\" now\"\nham\tBye now\n");
    let expected = [("ham", "Hi\nthere"), ("spam", "Win \"big\" now"), ("ham", "Bye now")];
    assert_eq!(pairs(&quoted), expected);
    assert_eq!(ids(&quoted), ["sms:1", "sms:3", "sms:4"]);
}

#[test]
fn a_stray_quote_swallows_no_rows() {
    let reading = file("a.csv", "label,text\nham,\"Hi\nspam,Win\nham,\"a, b\"\n");
    assert_eq!(pairs(&reading), [("ham", "\"Hi"), ("spam", "Win"), ("ham", "a, b")]);
    assert_says(&reading.account.warnings[0], &["a.csv:2"]);
    let escaped = file("a.csv", "label,text\nham,\"a \\\"b\\\" c\"\n");
    assert_eq!(pairs(&escaped), [("ham", "a \"b\" c")]);
}

#[test]
fn rows_of_many_lines_survive_the_window() {
    let text = format!("é \"\"{}\r\nend", "x".repeat(500));
    let reading =
        file("a.csv", format!("label,text\r\n{}", format!("ham,\"{text}\"\r\n").repeat(10_000)));
    let text = text.replace("\"\"", "\"").replace('\r', "");
    assert_eq!(pairs(&reading), vec![("ham", &*text); 10_000]);
    assert_eq!(reading.messages[9_999].id, "a.csv:20000");
}

#[test]
fn known_columns_take_their_roles_and_the_rest_travel() {
    let reading = file(
        "a.csv",
        "ID,From,Subject,Body,Spam,Sent,Topic\nx,Ann <A@example.org>,Hi,All well,1.0,2024-01-02,home\n",
    );
    let message = &reading.messages[0];
    assert_eq!((pairs(&reading), ids(&reading)), (vec![("1", "Hi\n\nAll well")], vec!["x"]));
    assert_eq!(message.sender.as_deref(), Some("a@example.org"));
    assert_eq!(&*date(message), "2024-01-02T00:00:00Z");
    assert_eq!((message.columns.len(), message.column("topic")), (1, Some("home")));
}

#[test]
fn repeated_ids_give_way_to_line_numbers() {
    let reading = file("a.csv", "id,label,text\n7,ham,a\n7,spam,b\n");
    assert_eq!(ids(&reading), vec!["a.csv:2", "a.csv:3"]);
    assert_eq!(reading.messages[0].column("id"), Some("7"));
}

#[test]
fn an_ambiguous_table_lists_its_columns_and_names_the_flag() {
    let table = "question,answer,label\nHow are you,Quite well now,ham\nWho is it,It is me,spam\n";
    let columns = "\"question\", \"answer\", \"label\"";
    assert_says(&refusal("a.csv", table), &[columns, "--text-column"]);
    let with = |name: &str| {
        let options = ReadSettings { text_column: Some(name.into()), ..ReadSettings::default() };
        read_bytes("a.csv", table.as_bytes(), &options)
    };
    assert_eq!(with("Answer").unwrap().messages[1].text, "It is me");
    assert_eq!(with("1").unwrap().messages[1].text, "Who is it");
    assert_says(&with("reply").unwrap_err().to_string(), &["\"reply\"", "\"answer\""]);
    let two_labels = "text,class,category\na,x,p\nb,x,q\nc,y,q\n";
    assert_says(&refusal("a.csv", two_labels), &["--label-column"]);
}

#[test]
fn no_label_is_invented_from_an_arbitrary_column() {
    let table = b"text,language\na,en\nb,en\nc,fr\nd,fr\n";
    let reading = unlabelled("a.csv", table);
    assert_eq!(label(&reading.messages[0]), "");
    assert_eq!(reading.messages[0].column("language"), Some("en"));
}

#[test]
fn bad_rows_are_skipped_with_their_places() {
    let lines = "{\"label\":\"ham\",\"text\":\"a \\ud83d\"}\n{\"label\":\n\n{\"text\":\"b\"}\n{}\n{\"label\":\"spam\",\"text\":\"\"}";
    let reading = file("a.jsonl", lines);
    assert_eq!(ids(&reading), ["a.jsonl:1", "a.jsonl:6"]);
    assert_eq!(skipped(&reading), vec!["a.jsonl:2", "a.jsonl:4", "a.jsonl:5"]);
    assert_eq!(reading.account.seen, 5);
}

#[test]
fn a_rare_label_among_spam_and_ham_is_pointed_out() {
    let reading = file("a.csv", format!("label,text\n{}spma,c\n", "ham,a\nspam,b\n".repeat(3)));
    assert_says(&reading.account.warnings[0], &["\"spma\""]);
}

fn dated(dates: &[&str]) -> Reading {
    let rows: String = dates.iter().map(|date| format!("ham,Hi,\"{date}\"\n")).collect();
    file("a.csv", format!("label,text,date\n{rows}"))
}

#[test]
fn usual_date_spellings_are_understood() {
    for spelling in [
        "2024-03-25T14:30:00Z",
        "2024-03-25 16:30:00.250+02:00",
        "Mon, 25 Mar 2024 09:30:00 -0500",
        "March 25th, 2024 2:30 PM",
        "25.03.2024 14:30",
        "3/25/24 14:30",
        "25-Mar-24 14:30",
        "Mon Mar 25 14:30:00 2024",
        "1711377000",
        "1711377000000",
        "45376.604166667",
    ] {
        assert_eq!(date(&dated(&[spelling]).messages[0]), "2024-03-25T14:30:00Z", "{spelling}");
    }
}

#[test]
fn the_order_of_day_and_month_is_never_guessed() {
    assert_eq!(date(&dated(&["01/02/2024", "25/02/2024"]).messages[0]), "2024-02-01T00:00:00Z");
    assert_eq!(date(&dated(&["01/02/2024", "02/25/2024"]).messages[0]), "2024-01-02T00:00:00Z");
    let unsure = dated(&["01/02/2024", "03/04/2024"]);
    assert_eq!(unsure.messages[0].date, None);
    assert_eq!(unsure.messages[0].column("date"), Some("01/02/2024"));
    assert_says(&unsure.account.warnings[0], &["01/02/2024", "a.csv:2", "day/month"]);
}

#[test]
fn workbooks_and_parquet_read_to_the_same_messages() {
    let expected = [
        ("ham", "Lunch at noon?"),
        ("spam", "Win £900 & more\ncall  now"),
        ("ham", "Café at five"),
    ];
    for (name, bytes) in FIXTURES {
        let reading = file(name, bytes);
        assert_eq!(pairs(&reading)[..3], expected, "{name}");
        assert_eq!(date(&reading.messages[0]), "2024-01-02T03:04:05Z", "{name}");
    }
    assert_eq!(file("a", FIXTURES[2].1).messages[0].column("tags"), Some("[1,2]"));
}

#[test]
fn a_number_cell_is_text_and_a_far_off_cell_costs_nothing() {
    for (name, bytes) in &FIXTURES[..2] {
        let reading = file(name, bytes);
        assert_eq!(pairs(&reading)[3..], [("spam", "4711")]);
        assert!(skipped(&reading)[0].ends_with(":1000000"), "{name}");
    }
}

#[test]
fn a_table_past_a_limit_is_refused() {
    let stray_quotes = format!("label,text\n{}", "ham,\"a\"b\n".repeat(30_000));
    assert_says(&refusal("a.csv", stray_quotes), &["stray quote"]);
    let wide = format!("label,text\nham,{}", "a,".repeat(20_000));
    assert_says(&refusal("a.csv", wide), &["a.csv:2", "16384"]);
}

#[test]
fn a_long_table_is_decoded_whole_and_only_its_faults_are_counted() {
    let text = format!("\u{fffd} {}", "€".repeat(1000));
    let table = format!("label,text\n{}", format!("ham,{text}\n").repeat(1500));
    let utf16 = table.encode_utf16().flat_map(u16::to_le_bytes);
    let with_mark = [&b"\xef\xbb\xbf"[..], table.as_bytes()].concat();
    for bytes in
        [table.clone().into_bytes(), with_mark, [0xff, 0xfe].into_iter().chain(utf16).collect()]
    {
        let reading = file("a.csv", bytes);
        assert_eq!(pairs(&reading), [("ham", &*text); 1500]);
        assert_eq!(reading.account.warnings, []);
    }
}
