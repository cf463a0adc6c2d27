//! Saved models. The checksum is made right again, so that mutations reach what lies behind it.
#![no_main]

use spamlab_classifier::Model;
use spamlab_corpus::{Corpus, Message};
use spamlab_splitter::Dataset;
use xxhash_rust::xxh3::xxh3_64;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((_, bytes)) = spamlab_fuzz::named(input) else { return };
    let Some((content, _)) = bytes.split_last_chunk::<8>() else { return };
    let sealed = [content, &xxh3_64(content).to_le_bytes()].concat();
    let Ok((model, _)) = Model::from_bytes(&sealed) else { return };

    let texts = ["lunch at noon", "claim your prize at noon", "unheard of", ""];
    let mail = texts.map(|text| Message::new(text, text).labelled("spam"));
    for prediction in model.classify(&mail, None) {
        assert!(prediction.class < model.labels().len() && !prediction.score.is_nan());
    }
    assert_eq!(model.explain(&mail).len(), mail.len());
    let test = Dataset::new(Corpus::new(mail.into()).unwrap(), model.seen().settings());
    assert!(test.test_on_all().without_copies_in(model.seen()).len() <= texts.len());
});
