//! The lab's host: it turns a request from the page into a job of the engine, and the result into
//! a reply. It runs as WebAssembly in a Worker.

#![cfg(target_family = "wasm")]

mod archive;
mod jobs;
mod progress;
mod reply;
mod request;
mod session;
mod wire;
pub mod worker;
