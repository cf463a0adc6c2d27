//! The lab's host: it turns a request from the page into a job of the engine, and the outcome into
//! a reply. It runs as WebAssembly in a Worker, and natively under the tests.

mod archive;
mod folders;
mod instructor;
mod reply;
mod request;
mod results;
mod session;
mod team;
#[cfg(target_family = "wasm")]
pub mod worker;

pub use reply::{Failure, Reply};
pub use request::LabRequest;
pub use results::LabResult;
pub use session::Session;
