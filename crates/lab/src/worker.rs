//! What `worker.js` calls.

use std::cell::RefCell;

use spamlab::ingest::panic_as_error;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::jobs;
use crate::reply::Failure;
use crate::session::Session;
use crate::wire::{give_file, give_last_words, json};

thread_local! {
    /// The files of the upload that is arriving.
    static ARRIVING: RefCell<Vec<(String, Vec<u8>)>> = RefCell::default();
    static SESSION: RefCell<Session> = RefCell::default();
}

/// WebAssembly cannot catch a panic, so the page must say what happened and start a new engine.
#[wasm_bindgen(start)]
pub fn start() {
    std::panic::set_hook(Box::new(|panic| {
        let fault = || format!("spamlab has a fault, and had to stop ({panic})");
        let message = panic_as_error().map_or_else(fault, |error| error.to_string());
        give_last_words(&json(&Failure::from(message)));
    }));
}

/// One file of an upload.
#[wasm_bindgen(js_name = addFile)]
pub fn add_file(path: String, content: Vec<u8>) {
    ARRIVING.with_borrow_mut(|files| files.push((path, content)));
}

/// The files that were added since the last call are the upload `id`.
#[wasm_bindgen(js_name = finishUpload)]
pub fn finish_upload(id: u32) {
    SESSION.with_borrow_mut(|session| session.add(id, ARRIVING.take().into_iter().collect()));
}

/// Lets go of every other upload.
#[wasm_bindgen(js_name = keepOnly)]
pub fn keep_only(uploads: &[u32]) {
    SESSION.with_borrow_mut(|session| session.keep_only(uploads));
}

/// From a request to a reply or a failure, all as JSON.
#[wasm_bindgen]
pub fn answer(request: &str) -> String {
    let request = serde_json::from_str(request).expect("the page's request is valid");
    match SESSION.with_borrow_mut(|session| jobs::run(session, &request)) {
        Ok(reply) => {
            reply.contents.iter().for_each(|content| give_file(content));
            json(&reply)
        }
        Err(failure) => json(&failure),
    }
}
