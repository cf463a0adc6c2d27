//! Notices when the mail that was read is already split, as published corpora often are.

use crate::label_names::runs_of_letters;
use crate::{Batch, Sides};

#[derive(Clone, Copy, PartialEq)]
enum NamedSide {
    Training,
    Validation,
    Test,
}

/// By the last name in a path that says a side, or else by a column `split`. `None` unless both
/// sides have labelled messages, and at least half of all: a mailbox may have a folder "Training".
pub(crate) fn of(batch: &Batch) -> Option<Sides> {
    let first = batch.origins.first()?.path.split('/');
    let in_common =
        |path: &str| first.clone().zip(path.split('/')).take_while(|(a, b)| a == b).count();
    // The folders that all paths share name the corpus.
    let shared = batch.origins.iter().map(|origin| in_common(&origin.path)).min()?;
    let mut sided = Vec::new();
    for origin in &batch.origins {
        let by_path = origin.path.split('/').skip(shared).filter_map(side_in).last();
        for message in origin.messages.iter().filter(|message| message.label.is_some()) {
            let side = by_path.or_else(|| side_in(message.column("split")?));
            sided.extend(side.map(|side| (side, &message.id, &origin.path)));
        }
    }
    let first_of = |wanted| sided.iter().find(|(side, ..)| *side == wanted);
    first_of(NamedSide::Training).filter(|_| 2 * sided.len() >= batch.messages().count())?;
    let &(tested, _, test_place) = first_of(NamedSide::Test).or(first_of(NamedSide::Validation))?;
    let mut sides = Sides { test_place: test_place.clone(), ..Sides::default() };
    for (side, id, _) in sided {
        let ids = if side == tested { &mut sides.test } else { &mut sides.training };
        ids.insert(id.clone());
    }
    Some(sides)
}

/// The one side that a name such as `sms_train.csv` or `SpamTest` says.
fn side_in(name: &str) -> Option<NamedSide> {
    let name = name.replace("Train", " train").replace("Test", " test").to_lowercase();
    let mut sides = runs_of_letters(&name).filter_map(|word| match word {
        "train" | "training" | "trainset" => Some(NamedSide::Training),
        "val" | "valid" | "validation" | "dev" | "eval" => Some(NamedSide::Validation),
        "test" | "testing" | "testset" => Some(NamedSide::Test),
        _ => None,
    });
    sides.next().filter(|&first| sides.all(|other| other == first))
}
