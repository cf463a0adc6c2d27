//! What passes between `worker.js` and the session.

use std::cell::RefCell;
use std::sync::Arc;

use spamlab::ingest::panic_as_error;
use spamlab::{Position, Progress, Syntax, to_json_line};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Failure, Session};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(name: &str, done: f64, total: f64);
    /// The content of the next file that the reply names.
    #[wasm_bindgen(js_name = takeFile)]
    fn give_file(content: &[u8]);
    /// What to reply if the engine now stops for good.
    #[wasm_bindgen(js_name = setPanicMessage)]
    fn set_panic_message(failure: &str);
}

thread_local! {
    /// The files of the upload that is arriving.
    static ARRIVING: RefCell<Vec<(String, Vec<u8>)>> = RefCell::default();
    static SESSION: RefCell<Session> = RefCell::default();
    static POSITION: RefCell<Position> = RefCell::default();
}

/// Mail that is kept between requests keeps this too, so it has no state of its own.
struct ToPage;

impl Progress for ToPage {
    fn follow(&self, change: &dyn Fn(&mut Position)) {
        POSITION.with_borrow_mut(|now| {
            let before = now.clone();
            change(now);
            if *now != before {
                report_progress(&now.name, now.done as f64, now.total as f64);
            }
        });
    }
}

/// WebAssembly cannot catch a panic, so the page must say what happened and start a new engine.
#[wasm_bindgen(start)]
pub fn start() {
    std::panic::set_hook(Box::new(|panic| {
        let fault = || format!("spamlab has a fault, and had to stop ({panic})");
        let message = panic_as_error().map_or_else(fault, |error| error.to_string());
        set_panic_message(&to_json_line(&Failure::from(message)));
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
    let files = Arc::new(ARRIVING.take().into_iter().collect());
    SESSION.with_borrow_mut(|session| session.uploads.insert(id, files));
}

/// Lets go of every other upload.
#[wasm_bindgen(js_name = keepOnly)]
pub fn keep_only(uploads: &[u32]) {
    SESSION.with_borrow_mut(|session| session.uploads.retain(|id, _| uploads.contains(id)));
}

/// From a request to a reply or a failure, all as JSON.
#[wasm_bindgen]
pub fn answer(request: &str, is_windows: bool) -> String {
    let request = serde_json::from_str(request).expect("the page's request is valid");
    POSITION.take();
    let answer = SESSION.with_borrow_mut(|session| {
        session.shell = if is_windows { Syntax::Windows } else { Syntax::Posix };
        session.progress = Some(Arc::new(ToPage));
        session.answer(request)
    });
    match answer {
        Ok(reply) => {
            reply.contents.iter().for_each(|content| give_file(content));
            to_json_line(&reply)
        }
        Err(failure) => to_json_line(&failure),
    }
}
