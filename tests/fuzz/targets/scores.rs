//! Another tool's predictions, and typed confusion matrices.
#![no_main]

use spamlab_ingest::{ReadSettings, Source, read_matrix, read_predictions};

libfuzzer_sys::fuzz_target!(init: spamlab_ingest::silence_caught_panics(), |input: &[u8]| {
    let Some((_, bytes)) = spamlab_fuzz::named(input) else { return };
    let file = Source::from_bytes("scores", bytes.into());
    if let Ok(predictions) = read_predictions(&file, &ReadSettings::default()) {
        let scores: Vec<f64> = predictions.rows.iter().filter_map(|row| row.score).collect();
        assert!(scores.is_empty() || scores.len() == predictions.rows.len());
        assert!(!scores.iter().any(|score| score.is_nan()));
    }
    if let Ok(matrix) = read_matrix(&file) {
        let size = matrix.labels.len();
        assert!(matrix.counts.len() == size && matrix.counts.iter().all(|row| row.len() == size));
    }
});
