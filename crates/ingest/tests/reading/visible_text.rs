//! The text that a mail's reader would see, and the mail's other readings.

use spamlab_corpus::ReadingKind::{self, *};

use super::*;

fn message(mail: impl AsRef<[u8]>) -> Message {
    unlabelled("mail.eml", mail).messages.remove(0)
}

fn text(mail: &str) -> String {
    message(mail).text
}

fn page(html: &str) -> Message {
    message(format!("Content-Type: text/html\n\n{html}"))
}

fn multipart(kind: &str, parts: &[&str]) -> Message {
    let parts = parts.join("\n--x\n");
    message(format!("Content-Type: multipart/{kind}; boundary=x\n\n--x\n{parts}\n--x--\n"))
}

fn others(message: &Message) -> Vec<(ReadingKind, &str)> {
    message.other_readings.iter().map(|other| (other.kind, &*other.text)).collect()
}

#[test]
fn hidden_text_is_left_out_and_splits_no_word() {
    for hidden in [
        "<span style='color:red; DISPLAY : none !important'>zz</span>",
        "<b hidden>z<i>z</i></b>",
        "<span style=font-size:0px>z<span style=font-size:2em>z</span></span>",
        "<span style='visibility:hidden'>z z</span>",
        "<a style=opacity:0 href=http://example.org>zz</a>",
        "<div style='max-height:0;overflow:hidden'><div>z</div>z</div>",
        "<template><p>zz</template>",
        "<img style=display:none>",
        "<title>zz</title>",
        "<noframes>zz</noframes>",
    ] {
        assert_eq!(page(&format!("<td>pri{hidden}ze</td>")).text, "prize", "{hidden}");
    }
}

#[test]
fn text_after_or_inside_a_hidden_element_may_be_shown() {
    for html in [
        "<p hidden>no<p>yes",
        "<ul><li hidden>no<li>yes</ul>",
        "<table><tr><td style=display:none>no<tr><td>yes</table>",
        "<div><span hidden>no</div>yes",
        "<td style=font-size:0>no<div style=font-size:14px>yes</div>no</td>",
        "<style>.large{font-size:9pt}</style><div style=font-size:0>no<p class=large>yes</div>",
        "<body style=font-size:0>no<table><tr><td>yes</table>",
        "<p style=display:none;display:block>yes<p style='display:none!important;display:block'>no",
        "<div style=visibility:hidden>no<b style=visibility:visible>yes</b></div>",
        "<p aria-hidden=true style='font-size:0.9em;opacity:0.5;height:0'>yes",
    ] {
        assert_eq!(page(html).text, "yes", "{html}");
    }
}

#[test]
fn every_block_separates_words() {
    assert_eq!(
        page("<details><summary>a</summary>b</details><fieldset><legend>c</legend>d").text,
        "a\nb\nc\nd"
    );
    assert_eq!(
        page("<style>i{display:block}</style><i>7</i>days<b style=display:flex>left").text,
        "7\ndays\nleft"
    );
}

#[test]
fn attached_mail_and_digests_are_read() {
    let inner = "Subject: lottery\nContent-Transfer-Encoding: base64\n\nd2lu";
    for kind in ["message/rfc822", "application/octet-stream; name=\"x.EML\""] {
        let attached = format!("Content-Type: {kind}\nContent-Disposition: attachment\n\n{inner}");
        let forward = multipart("mixed", &["\nsee this", &attached]);
        assert_eq!(forward.text, format!("see this\n\n{}\n\nlottery\n\nwin", "_".repeat(32)));
        assert_eq!(others(&forward), [(AsShown, "see this")]);
    }
    assert_eq!(multipart("digest", &[&format!("\n{inner}")]).text, "lottery\n\nwin");
}

#[test]
fn a_text_part_is_shown_unless_it_is_an_attachment() {
    for kind in ["text/plain; name=a.txt", "text/html; name=a", "text/x-unheard-of"] {
        let mail = multipart("mixed", &["\none", &format!("Content-Type: {kind}\n\ntwo")]);
        assert_eq!((&*mail.text, others(&mail)), ("one\n\ntwo", vec![(AsShown, "one")]), "{kind}");
    }
    let mail = multipart("mixed", &["\none", "Content-Disposition: attachment\n\ntwo"]);
    assert_eq!((&*mail.text, others(&mail)), ("one", vec![(Everything, "one\n\ntwo")]));
}

#[test]
fn each_alternative_is_a_reading() {
    let [html, other] =
        ["html", "x-amp"].map(|kind| format!("Content-Type: text/{kind}\n\n{kind}"));
    let mail = multipart("alternative", &["\nplain", &html, &other]);
    assert_eq!(mail.text, "plain\n\nhtml\n\nx-amp");
    assert_eq!(others(&mail), [(AsShown, "plain"), (AsShown, "html"), (AsShown, "x-amp")]);
    assert_eq!(others(&multipart("alternative", &["\n", &html])), []);
}

#[test]
fn what_only_some_programs_show_is_in_the_reading_of_everything() {
    for html in [
        "Hi <img alt='prize'>",
        "Hi <input value=prize>",
        "Hi <!--[if mso]><b>prize</b><![endif]-->",
    ] {
        assert_eq!(
            (&*page(html).text, others(&page(html))),
            ("Hi", vec![(Everything, "Hi prize")])
        );
    }
    assert_eq!(others(&page("<p>Nothing is <b>hidden</b>.<script>here()</script>")), []);
}

#[test]
fn an_invitation_is_its_summary_and_description() {
    let mail = "Content-Type: text/calendar\n\nBEGIN:VEVENT\r\nUID:7\r\nsummary;LANGUAGE=en:Sale\r\n\
        DESCRIPTION;ALTREP=\"cid:a\":Cheap\\, too\\nwat\r\n ches\r\nEND:VEVENT";
    assert_eq!(text(mail), "Sale\nCheap, too\nwatches");
}

#[test]
fn a_link_gives_every_site_that_it_leads_to() {
    for (link, sites) in [
        ("www.shop.example/a", "http://www.shop.example"),
        ("//shop.example", "http://shop.example"),
        (
            "https://gate.example/?url=https%3A%2F%2Fshop.example%2Fa&b",
            "https://gate.example https://shop.example",
        ),
        (
            "https://gate.example/v3/__http://shop.example__;!!a",
            "https://gate.example http://shop.example",
        ),
        (
            "https://gate.example/?u=http-3A__my-2Dshop.example_a",
            "https://gate.example http://my-shop.example",
        ),
    ] {
        assert_eq!(page(&format!("<a href='{link}'>buy</a>")).text, format!("buy {sites}"));
    }
    assert_eq!(
        page("<a href=page.html>one</a> <a href=mailto:a@b.example>two</a>").text,
        "one two"
    );
}

#[test]
fn a_pages_own_charset_counts_if_the_mail_declares_none() {
    let mail = |declared: &str| {
        [
            format!("Content-Type: text/html{declared}\n\n").as_bytes(),
            b"<meta charset='koi8-r'>\xc4\xc1",
        ]
        .concat()
    };
    assert_eq!(message(mail("")).text, "да");
    assert_eq!(message(mail("; charset=latin1")).text, "ÄÁ");
    assert_eq!(page("<meta charset=utf-16>yes").text, "yes");
}

#[test]
fn words_that_were_cut_for_transport_are_whole() {
    let flowed = "Content-Type: text/plain; format=flowed; DelSp=Yes\n\n> won \n> derful  \n> news\n-- \nAnn";
    assert_eq!(text(flowed), "> wonderful news\n-- \nAnn");
    assert_eq!(text("Subject: =?utf-8?q?caf=C3?=\n =?utf-8?q?=A9?=\n\n"), "café");
    assert_eq!(text("Subject: =?UTF-8?B?Y2Fmww==?= =?UTF-8?B?qQ==?=\n\n"), "café");
    assert_eq!(text("To: a\nContent-Transfer-Encoding: base64\n\nd2lu IG5vdw=="), "win now");
}

#[test]
fn a_charset_that_cannot_be_decoded_is_counted() {
    let mail = b"Content-Type: text/plain; charset=iso-2022-kr\n\n\x1b$)C\x0e0!\x0f";
    assert_says(&unlabelled("m", mail).account.warnings[0], &["could not be decoded"]);
}

#[test]
fn text_that_a_style_sheet_or_its_colour_hides_is_only_in_the_reading_of_everything() {
    for html in [
        "<style>.a{display:none}</style><p class='b A'>no<p>yes",
        "<p id=a>no<p>yes<STYLE><!-- #a { font: 12px/1.5 arial; DISPLAY:/**/none } --></STYLE>",
        "<style>i,div>[data-x=y] b{font-size:0}</style><div><p data-x=y><b>no</b></div><b>yes",
        "<style>p{display:none}.a{display:block}</style><p>no<p class=a>yes",
        "<style>p{display:none!important}</style><p style=display:block>no</p>yes",
        "<style>@media screen{.a{opacity:0}}@media print{.a{opacity:1}}</style><p class=a>no<p>yes",
        "<style>body{background:navy}.a{color:#000080}</style><p class=a>no<p>yes",
        "<font color=white>no<b>no</b></font><font color=black>yes",
        "<p style='color:rgb(254, 253, 255)'>no<p style=color:transparent>no<p>yes",
        "<body bgcolor=#ffcc00><font color=FFCC00>no</font><font color=white>yes",
        "<p style='background:black none;color:#010101'>no<span style=color:white>yes",
        "<p style=position:absolute;left:-9999px>no<p style='font:0/0 a'>no<p>yes",
    ] {
        assert_eq!(page(html).text, "yes", "{html}");
        assert_says(&page(html).other_readings[0].text, &["no", "yes"]);
    }
}

#[test]
fn text_that_is_in_plain_view_stays() {
    for html in [
        "<style>@media (max-width:600px){.a{display:none}}</style><p class=a>yes",
        "<style media=print>.a{display:none}</style><p class=a>yes",
        "<style>a:hover{display:none}@font-face{display:none}</style><a>yes",
        "<table><tr bgcolor=navy><td><font color=white>yes",
        "<font><table><td bgcolor=navy></font><font color=white>yes",
        "<td background=a.png><font color=white>yes",
        "<p style='background:#fff url(a.png);color:#fff'>yes",
        "<p style='background:var(--brand);color:#fff'>yes",
        "<p style=color:#fff><a href=#top>yes",
        "<p style=color:#ccc>yes",
        "<title><script><!--</title>yes",
    ] {
        assert_eq!(page(html).text, "yes", "{html}");
    }
}

#[test]
fn text_that_is_wrongly_taken_for_hidden_is_still_in_a_reading() {
    for html in [
        "<style>.a{display:none}@media (max-width:600px){.a{display:block}}</style><p class=a>yes",
        "<style>@media (prefers-color-scheme:dark){body{background:#000}}</style><p style=color:#fff>yes",
        "<p style='color:#fff;text-shadow:0 0 2px #000'>yes",
        "<style>@import 'a.css';</style><p style=color:#fff>yes",
        "<style>p:nth-child(1){background:#000}</style><p style=color:#fff>yes",
        "<td style='max-width:0;overflow:hidden'>yes",
        "<div style='height:0;padding-bottom:56%;overflow:hidden'>yes",
        "<style>table>tbody>tr>td{background:navy}</style><table><tr><td style=color:#fff>yes",
        "<p style='opacity:0;animation:appear 1s forwards'>yes",
    ] {
        assert!(page(html).texts().any(|text| text == "yes"), "{html}");
    }
}

#[test]
fn a_style_sheet_that_would_take_for_ever_to_match_hides_nothing() {
    let sheet = format!("<style>x{} {{display:none}}</style>", " div".repeat(40));
    assert_eq!(page(&format!("{sheet}{}yes", "<div>".repeat(200))).text, "yes");
}

#[test]
fn our_own_tables_carry_the_readings_until_the_text_is_edited() {
    let mail =
        Message { label: Some(spamlab_corpus::Label::new("spam")), ..page("shown<p hidden>prize") };
    for (name, table) in written(std::slice::from_ref(&mail)) {
        assert_eq!(file(name, &table).messages, std::slice::from_ref(&mail));
        let edited = String::from_utf8(table).unwrap().replacen("shown", "cleaned", 1);
        assert_eq!(others(&file(name, edited).messages[0]), []);
    }
}
