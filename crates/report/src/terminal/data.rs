//! A terminal's view as JSON, which the lab draws in its own style.

use anstyle::Style;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::view::{ALARM, Block, FAINT, HONEST, LEAKY, STRONG, View};

impl Serialize for View {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().filter_map(block))
    }
}

fn block(block: &Block) -> Option<Value> {
    let text = |style: &Style, lead: &str, text: &str| {
        let is_indented = lead.starts_with(' ') || text.starts_with(' ');
        json!({ "tone": tone(*style), "lead": lead.trim(), "text": text.trim(), "is_indented": is_indented })
    };
    Some(match block {
        Block::Gap => return None,
        Block::Line(style, line) => text(style, "", line),
        Block::Code(lines) => text(&FAINT, " ", &lines.join("\n")),
        Block::Paragraph { style, lead, text: words } => text(style, lead, words),
        Block::Table { rows, .. } => {
            let row = |(style, cells): &(Style, _)| json!({ "tone": tone(*style), "cells": cells });
            json!({ "rows": Vec::from_iter(rows.iter().map(row)) })
        }
    })
}

fn tone(style: Style) -> &'static str {
    let tones = [
        (STRONG, "strong"),
        (FAINT, "faint"),
        (HONEST, "honest"),
        (LEAKY, "leaky"),
        (ALARM, "leaky"),
    ];
    tones.iter().find(|(known, _)| *known == style).map_or("plain", |(_, tone)| tone)
}
