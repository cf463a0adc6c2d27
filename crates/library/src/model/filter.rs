//! One mail in, and the same mail out with its verdict in a header.

use spamlab_ingest::Source;
use spamlab_report::terminal::harmless;

use super::Model;
use crate::{Error, ErrorKind, Options, Result};

const HEADER: &str = "X-Spamlab";

impl Model {
    /// Adds `X-Spamlab: LABEL; score=SCORE` to exactly one mail, below any `From ` line and in the
    /// mail's own line ends. Such a header that is already there may be forged, and is removed.
    pub fn filter(&self, mail: &[u8], options: &Options) -> Result<Vec<u8>> {
        let (envelope, rest) = split_envelope(mail);
        let rest = without_verdicts(rest);
        // The extension makes it one mail, whatever lines it holds.
        let messages = self.read_new([Source::from_bytes("mail.eml", rest.clone())], options)?.list;
        let ([verdict], false) =
            (&self.classify(&messages, options)[..], mail.trim_ascii().is_empty())
        else {
            return Err(Error::new(
                ErrorKind::Input,
                "the input is not one mail. Give exactly one",
            ));
        };
        let is_windows = lines(&rest).next().is_some_and(|line| line.ends_with(b"\r\n"));
        let (label, end) =
            (harmless(verdict.predicted.as_str()), if is_windows { "\r\n" } else { "\n" });
        let header = format!("{HEADER}: {label}; score={}{end}", verdict.score);
        Ok([envelope, header.as_bytes(), &rest].concat())
    }
}

fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split_inclusive(|&byte| byte == b'\n')
}

fn split_envelope(mail: &[u8]) -> (&[u8], &[u8]) {
    let envelope =
        lines(mail).next().filter(|line| line.starts_with(b"From ") && line.ends_with(b"\n"));
    mail.split_at(envelope.map_or(0, <[u8]>::len))
}

fn without_verdicts(mail: &[u8]) -> Vec<u8> {
    let headers = lines(mail).take_while(|line| !matches!(*line, b"\n" | b"\r\n"));
    let (headers, body) = mail.split_at(headers.map(<[u8]>::len).sum());
    let (mut kept, mut in_verdict) = (Vec::with_capacity(mail.len()), false);
    for line in lines(headers) {
        if !matches!(line[0], b' ' | b'\t') {
            let name = line.split(|&byte| byte == b':').next().unwrap_or_default();
            in_verdict = name.trim_ascii_end().eq_ignore_ascii_case(HEADER.as_bytes());
        }
        if !in_verdict {
            kept.extend_from_slice(line);
        }
    }
    [&kept, body].concat()
}
