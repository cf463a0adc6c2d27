//! An imagined earlier filter, which leaves its verdict in the mail.

use spamlab_common::Random;
use spamlab_corpus::Message;

/// How often it is right, in percent.
pub const ACCURACY: usize = 95;

const FLAGGED: &str = "***FLAGGED*** Content analysis: suspicious, quarantined by mailguard. \
    Rules triggered: blocklisted_relay, forged_origin, bulk_signature, score_above_limit.";
const PASSED: &str = "Scanned: clean. Delivered normally through mailguard. \
    Checks passed: trusted_relay, verified_origin, known_correspondent, score_below_limit.";

/// The line that it writes about a message. `is_sought` is whether the message really is positive.
pub fn verdict(is_sought: bool, random: &mut Random) -> &'static str {
    let is_right = random.below(100) < ACCURACY;
    if is_sought == is_right { FLAGGED } else { PASSED }
}

/// The message with that line in it.
pub fn stamped(message: &Message, verdict: &str) -> Message {
    let mut stamped = message.clone();
    for text in stamped.texts_mut() {
        *text = format!("{verdict}\n{text}");
    }
    stamped
}
