//! Errors, warnings and fixes name settings and commands. They name them as values, so that each
//! caller reads them in its own terms, and only this crate knows how a flag is spelled.
//!
//! ```
//! use spamlab_advice::{Setting, Syntax, advice};
//!
//! let advice = advice!["Try ", Setting::LabelColumn.to("true label"), "."];
//! assert_eq!(advice.worded(Syntax::Posix), "Try --label-column 'true label'.");
//! assert_eq!(advice.worded(Syntax::Windows), r#"Try --label-column "true label"."#);
//! assert_eq!(advice.worded(Syntax::Python), r#"Try label_column="true label"."#);
//! ```

mod advice;
mod lab;
mod python;
mod setting;
mod shell;
mod step;
mod syntax;

pub use advice::{Advice, Advise};
pub use setting::{Choice, Setting, Takes};
pub use step::{Step, Task, without_path};
pub use syntax::Syntax;
