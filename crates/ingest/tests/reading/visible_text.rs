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
        "<div style=font-size:0>no<p class=large>yes</div>",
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
            ["see this\n\nlottery\n\nwin", "see this"]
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
