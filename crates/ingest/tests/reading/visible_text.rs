//! The text that a mail's reader would see, and the text that the first release took.

use spamlab_versions::TextRules;

use super::*;

/// By today's rules, and for a model of tokenizer version 1.
fn texts(mail: &str) -> [String; 2] {
    [TextRules::default(), TextRules::V1].map(|text_rules| {
        let options = ReadSettings { text_rules, ..optional() };
        read_bytes("mail", mail.as_bytes(), &options).unwrap().messages.remove(0).text
    })
}

fn html(page: &str) -> [String; 2] {
    texts(&format!("Content-Type: text/html\n\n{page}"))
}

fn multipart(kind: &str, parts: &[&str]) -> [String; 2] {
    let parts = parts.join("\n--x\n");
    texts(&format!("Content-Type: multipart/{kind}; boundary=x\n\n--x\n{parts}\n--x--\n"))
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
    ] {
        let [now, first] = html(&format!("<td>pri{hidden}ze</td>"));
        assert_eq!(now, "prize", "{hidden}");
        assert_ne!(first, "prize", "{hidden}");
    }
}

#[test]
fn text_after_or_inside_a_hidden_element_may_be_shown() {
    for page in [
        "<p hidden>no<p>yes",
        "<ul><li hidden>no<li>yes</ul>",
        "<table><tr><td style=display:none>no<tr><td>yes</table>",
        "<div><span hidden>no</div>yes",
        "<td style=font-size:0>no<div style=font-size:14px>yes</div>no</td>",
        "<style>.large{font-size:9pt}</style><div style=font-size:0>no<p class=large>yes</div>",
        "<link rel=stylesheet href=a.css><div style=font-size:0>no<p class=large>yes</div>",
        "<body style=font-size:0>no<table><tr><td>yes</table>",
        "<p style=display:none;display:block>yes<p style='display:none!important;display:block'>no",
        "<div style=visibility:hidden>no<b style=visibility:visible>yes</b></div>",
        "<p aria-hidden=true style='font-size:0.9em;opacity:0.5;height:0'>yes",
    ] {
        assert_eq!(html(page)[0], "yes", "{page}");
    }
}

#[test]
fn every_block_element_separates_words() {
    assert_eq!(
        html("<details><summary>a</summary>b</details><fieldset><legend>c</legend>d"),
        ["a\nb\nc\nd", "abcd"]
    );
}

#[test]
fn attached_mail_and_digests_are_read() {
    let inner = "Subject: lottery\nContent-Transfer-Encoding: base64\n\nd2lu";
    for kind in ["message/rfc822", "application/octet-stream; name=\"x.EML\""] {
        let attached = format!("Content-Type: {kind}\nContent-Disposition: attachment\n\n{inner}");
        assert_eq!(
            multipart("mixed", &["\nsee this", &attached]),
            [&format!("see this\n\n{}\n\nlottery\n\nwin", "_".repeat(32)), "see this"]
        );
    }
    assert_eq!(multipart("digest", &[&format!("\n{inner}")]), ["lottery\n\nwin", inner]);
}

#[test]
fn a_body_may_have_a_name() {
    let named = |text| format!("Content-Type: text/plain; name=a.txt\n\n{text}");
    assert_eq!(multipart("mixed", &[&named("body"), &named("attached")]), ["body", ""]);
    assert_eq!(multipart("alternative", &["\none", &named("two")])[0], "one\n\ntwo");
}

#[test]
fn words_that_were_cut_for_transport_are_whole() {
    let flowed = "Content-Type: text/plain; format=flowed; DelSp=Yes\n\n> won \n> derful  \n> news\n-- \nAnn";
    assert_eq!(texts(flowed)[0], "> wonderful news\n-- \nAnn");
    assert_eq!(
        texts("Subject: =?utf-8?q?caf=C3?=\n =?utf-8?q?=A9?=\n\n"),
        ["café", "caf\u{fffd}\u{fffd}"]
    );
    assert_eq!(texts("Subject: =?UTF-8?B?Y2Fmww==?= =?UTF-8?B?qQ==?=\n\n")[0], "café");
    assert_eq!(
        texts("To: a\nContent-Transfer-Encoding: base64\n\nd2lu IG5vdw=="),
        ["win now", "d2lu IG5vdw=="]
    );
}

#[test]
fn a_charset_that_cannot_be_decoded_is_counted() {
    let mail = b"Content-Type: text/plain; charset=iso-2022-kr\n\n\x1b$)C\x0e0!\x0f";
    assert_says(&unlabelled("m", mail).account.warnings[0], &["could not be decoded"]);
}

#[test]
fn text_that_a_style_sheet_or_its_colour_hides_is_left_out_but_for_older_models() {
    for page in [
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
        assert_eq!(html(page)[0], "yes", "{page}");
        let older = ReadSettings { text_rules: TextRules::V2, ..optional() };
        let mail = format!("Content-Type: text/html\n\n{page}");
        assert!(
            read_bytes("mail", mail.as_bytes(), &older).unwrap().messages[0].text.contains("no"),
            "{page}"
        );
    }
}

#[test]
fn text_that_some_screens_show_or_whose_colour_is_in_doubt_stays() {
    for page in [
        "<style>.a{display:none}@media (max-width:600px){.a{display:block}}</style><p class=a>yes",
        "<style>@media (max-width:600px){.a{display:none}}</style><p class=a>yes",
        "<style media='(min-width:9px)'>.a{max-height:none}</style><p class=a style=max-height:0;overflow:hidden>yes",
        "<style>@media (prefers-color-scheme:dark){body{background:#000}}</style><p style=color:#fff>yes",
        "<style>a:hover{display:none}@font-face{display:none}</style><a>yes",
        "<table><tr bgcolor=navy><td><font color=white>yes",
        "<font><table><td bgcolor=navy></font><font color=white>yes",
        "<td background=a.png><font color=white>yes",
        "<p style='background:#fff url(a.png);color:#fff'>yes",
        "<p style='background:var(--brand);color:#fff'>yes",
        "<p style='color:#fff;text-shadow:0 0 2px #000'>yes",
        "<p style='color:#fff;position:absolute'>yes",
        "<p style=color:#fff><a href=#top>yes",
        "<style>@import 'a.css';</style><p style=color:#fff>yes",
        "<style>p:nth-child(1){background:#000}</style><p style=color:#fff>yes",
        "<p style=color:#ccc>yes",
        "<td style='max-width:0;overflow:hidden'>yes",
        "<div style='height:0;padding-bottom:56%;overflow:hidden'>yes",
        "<div style='flex:1;width:0;overflow:hidden'>yes",
        "<style>@media(width<9px){.sm\\:a{display:block}}</style><p class=sm:a hidden>yes",
        "<style>u+.b .a,[class~=c]{display:block}</style><p class=a style=display:none>yes",
        "<style>[data-ogsc] .a{display:block!important}</style><p class=a style=display:none>yes",
        "<style>table>tbody>tr>td{background:navy}</style><table><tr><td style=color:#fff>yes",
        "<div style=max-height:0><img src=a.png></div><p style=color:#fff>yes",
        "<img src=a.png><p style=margin-top:-9px;color:#fff>yes",
        "<!--[if mso]><v:fill color=navy><![endif]--><p style=color:#fff>yes",
        "<p style='opacity:0;animation:appear 1s forwards'>yes",
    ] {
        assert_eq!(html(page)[0], "yes", "{page}");
    }
}

#[test]
fn a_style_sheet_that_would_take_for_ever_to_match_hides_nothing() {
    let sheet = format!("<style>x{} {{display:none}}</style>", " div".repeat(40));
    assert_eq!(html(&format!("{sheet}{}yes", "<div>".repeat(200)))[0], "yes");
}
