//! Each job that the page can ask for. Most do what the subcommand of that name does.

mod folders;
mod instructor;
mod outputs;
mod reports;
mod team;

use crate::reply::Outcome;
use crate::request::Request;
use crate::session::Session;

pub(crate) fn run(session: &mut Session, request: &Request) -> Outcome {
    let job = match &*request.job {
        "inspect" => reports::inspect,
        "columns" => reports::columns,
        "demo" => reports::demo,
        "evaluate" => reports::evaluate,
        "score" => reports::score,
        "audit" => reports::audit,
        "leaks" => reports::leaks,
        "split" => outputs::split,
        "train" => outputs::train,
        "classify" => outputs::classify,
        "workshop" => instructor::workshop,
        "new-challenge" => instructor::new_challenge,
        "open-challenge" => instructor::open_challenge,
        "grade" => instructor::grade,
        "open-task" => team::open_task,
        "rows" => team::rows,
        "estimate" => team::estimate,
        "entry" => team::entry,
        other => panic!("there is no job called {other}"),
    };
    job(session, request, request.options()?)
}
