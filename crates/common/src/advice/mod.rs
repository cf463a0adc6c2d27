//! Errors, warnings and fixes name settings and commands. They name them as values, so that each
//! caller reads them in its own terms, and only this module knows how a flag is spelled.
//!
//! ```
//! use spamlab_common::{Setting, Syntax, advice};
//!
//! let advice = advice!["Try ", Setting::LabelColumn.to("true label"), "."];
//! assert_eq!(advice.worded(Syntax::Posix), "Try --label-column 'true label'.");
//! assert_eq!(advice.worded(Syntax::Windows), r#"Try --label-column "true label"."#);
//! assert_eq!(advice.worded(Syntax::Python), r#"Try label_column="true label"."#);
//! ```

mod lab;
mod python;
mod setting;
mod shell;
mod step;
mod syntax;
mod task;
mod text;

pub use setting::{BUILTIN, Choice, Setting, Takes};
pub use step::Step;
pub use syntax::Syntax;
pub use task::Task;
pub use text::{Advice, Advise};
