//! CSV, TSV, JSON, fastText, lines and Parquet.
#![no_main]

libfuzzer_sys::fuzz_target!(init: spamlab_ingest::silence_caught_panics(), |input: &[u8]| {
    if let Some((name, bytes)) = spamlab_fuzz::named(input) {
        spamlab_fuzz::check_reading(name, bytes);
    }
});
