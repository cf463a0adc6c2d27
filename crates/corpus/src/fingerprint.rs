use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use ts_rs::TS;
use xxhash_rust::xxh3::{xxh3_64, xxh3_128, xxh3_128_with_seed};

use crate::{Label, Message};

/// A hash of a multiset of labels and texts, whatever their order, ids or files. It detects
/// accidents, not forgery.
#[derive(Clone, Copy, Debug, PartialEq, Eq, TS)]
#[ts(type = "string")]
pub struct Fingerprint(u128);

impl Fingerprint {
    /// The fingerprint of these messages' labels and texts.
    pub fn of<'a>(messages: impl IntoIterator<Item = &'a Message>) -> Fingerprint {
        let mut hashes: Vec<u128> = messages
            .into_iter()
            .map(|message| {
                let label = message.label.as_ref().map_or("", Label::as_str);
                xxh3_128_with_seed(message.text.as_bytes(), xxh3_64(label.as_bytes()))
            })
            .collect();
        hashes.sort_unstable();
        Fingerprint::of_sides(hashes.into_iter().map(Fingerprint))
    }

    /// A split's fingerprint, from those of its sides. Their order matters.
    pub fn of_sides(sides: impl IntoIterator<Item = Fingerprint>) -> Fingerprint {
        let bytes: Vec<u8> = sides.into_iter().flat_map(|side| side.0.to_le_bytes()).collect();
        Fingerprint(xxh3_128(&bytes))
    }

    /// The first eight digits, short enough to compare aloud in a workshop.
    pub fn short(self) -> String {
        format!("{:04x}-{:04x}", (self.0 >> 112) as u16, (self.0 >> 96) as u16)
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

impl Serialize for Fingerprint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Fingerprint {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let digits = String::deserialize(deserializer)?;
        u128::from_str_radix(&digits, 16).map(Fingerprint).map_err(serde::de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn covers_labels_texts_and_repeats_but_not_ids() {
        let of = |rows: &[(&str, &str, &str)]| {
            let message = |&(id, label, text)| Message::new(id, text).labelled(label);
            Fingerprint::of(&rows.iter().map(message).collect::<Vec<_>>())
        };
        let original = of(&[("1", "ham", "hi")]);
        assert_eq!(original, of(&[("2", "ham", "hi")]));
        assert_ne!(original, of(&[("1", "spam", "hi")]));
        assert_ne!(original, of(&[("1", "ham", "ho")]));
        assert_ne!(original, of(&[("1", "ham", "hi"), ("1", "ham", "hi")]));
    }
}
