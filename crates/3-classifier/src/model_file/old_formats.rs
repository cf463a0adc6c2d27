//! Reads the formats of earlier releases into today's layout. These files exist, so what is read here
//! must never change. `tests/formats` has some of each.
//!
//! | Format | Content |
//! |---|---|
//! | 1 | A [`StoredModel`] |
//! | 2 | Then the headers that the user dropped, and those that the user kept |
//! | 3 | Then the gaps of any sparse planes, and the training mail of a model with weights |
//!
//! Their models may read every header and remove no text. Their weights are `f32` after gaps, they
//! score no stretches, and they have no signatures of their training mail.

use postcard::{from_bytes, take_from_bytes};
use spamlab_splitter::Signatures;

use super::layout::{Back, Extent, Front, HeaderRule, StoredModel};
use crate::linear::Packing;

/// `content` is what lies between the version and the checksum.
/// In formats 2 and 3, the dropped headers include that release's list of the headers that spam
/// filters write. A model of format 1 has no such list, so it reads every header.
pub(super) fn read(
    version: u32,
    content: &[u8],
    extent: Extent,
) -> postcard::Result<(Front<'_>, Option<Back>)> {
    let (model, mut rest) = take_from_bytes::<StoredModel>(content)?;
    let mut headers = HeaderRule { allowed: vec!["*".into()], ..HeaderRule::default() };
    let mut packing = Packing::default();
    let mut back = None;
    if version >= 2 {
        ((headers.dropped, headers.kept), rest) = take_from_bytes(rest)?;
    }
    if version == 3 {
        (packing.plane_gaps, rest) = take_from_bytes(rest)?;
        if extent == Extent::Whole {
            back = Some(Back { seen: from_bytes(rest)?, signatures: Signatures::default() });
        }
    }
    Ok((Front { model, headers, removed: Vec::new(), packing }, back))
}
