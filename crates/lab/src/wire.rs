//! What goes out to `worker.js`.

use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportProgress)]
    pub(crate) fn report_progress(name: &str, done: f64, total: f64);
    /// The content of the next file that the reply names.
    #[wasm_bindgen(js_name = takeFile)]
    pub(crate) fn give_file(content: &[u8]);
    /// What to reply if the engine now stops for good.
    #[wasm_bindgen(js_name = takeLastWords)]
    pub(crate) fn give_last_words(failure: &str);
}

pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is text")
}
