//! Exact and near copies, and what they add to the score.

use std::cmp::Reverse;
use std::collections::HashMap;

use spamlab_corpus::figures::{self, percent};
use spamlab_evaluator::{Error, evaluate_splits, leaky};
use spamlab_splitter::{By, Split};

use super::{Evidence, Finding, MOST_EXAMPLES, Scene};
use crate::Price;
use crate::specimen::crossings;

const FOLDS: usize = 5;
const REPEATS: usize = 5;

pub(super) fn check(scene: &Scene) -> Vec<Finding> {
    scene.split.and_then(|split| across(scene, split)).into_iter().chain(inside(scene)).collect()
}

fn across(scene: &Scene, split: &Split) -> Option<Finding> {
    let crossings = crossings(split);
    let texts: foldhash::HashSet<&str> =
        split.train.messages().map(|message| message.text.as_str()).collect();
    let exact =
        split.test.messages().filter(|message| texts.contains(message.text.as_str())).count();
    let (count, tested) = (crossings.len(), split.test.len());
    let price = (count > 0).then(|| price_across(scene, split).ok()).flatten();
    (count > 0).then(|| Finding {
        code: "copies-across-split",
        title: "Copies across the split",
        count,
        message: format!(
            "{} of the {} test messages have a copy in training: {} exact, {} near.{}",
            figures::count(count),
            figures::count(tested),
            figures::count(exact),
            figures::count(count - exact),
            worth(scene, price, "with the training copies", "without them"),
        ),
        why: "The model has as good as seen these test messages, so its score on them is a training score.",
        fix: scene.resplit("Split again with copies kept together", "similar"),
        price,
        examples: crossings.iter().take(MOST_EXAMPLES).map(|&(train, test)| pair(scene, "training, then test", train, test)).collect(),
    })
}

/// The same test messages, with and without their copies in training. The noise is from leaving
/// out a different tenth of the training data each time.
fn price_across(scene: &Scene, split: &Split) -> Result<Price, Error> {
    Price::over(REPEATS, scene.seed, |seed| {
        let train = split.train.sample(0.9, seed);
        let leaky = leaky::evaluate(&scene.recipe.fit(&train)?, &split.test)?;
        let clean = train.without_copies_of(&split.test).ok_or(Error::Empty)?;
        Ok((
            leaky.accuracy(),
            spamlab_evaluator::evaluate(&scene.recipe.fit(&clean)?, &split.test)?.accuracy(),
        ))
    })
}

fn inside(scene: &Scene) -> Vec<Finding> {
    let (dataset, groups) = (scene.dataset, scene.dataset.groups());
    let all = dataset.all();
    let mut by_group = vec![Vec::new(); groups.count()];
    let mut by_text: HashMap<&str, usize> = HashMap::new();
    let mut repeats = Vec::new();
    for example in all.examples().filter(|example| groups.sizes()[groups.of(example.row)] > 1) {
        let first = *by_text.entry(&example.message.text).or_insert(example.row);
        if first == example.row {
            by_group[groups.of(first)].push(first)
        } else {
            repeats.push((first, example.row))
        }
    }
    by_group.retain(|texts| texts.len() > 1);
    by_group.sort_by_key(|texts| Reverse(groups.sizes()[groups.of(texts[0])]));
    repeats.dedup_by_key(|&mut (first, _)| first);

    let with_copies: usize = groups.sizes().iter().filter(|&&size| size > 1).sum();
    let price =
        (with_copies > 0 && scene.split.is_none()).then(|| price_inside(scene).ok()).flatten();
    let worth = worth(scene, price, "on random folds", "with copies kept together");
    let (why, fix) = match scene.split {
        None => (
            "A random split puts copies on both sides, where they are memorised instead of learned.",
            scene.resplit("Keep them together", "similar"),
        ),
        Some(_) => (
            "Copies within one side do not leak, but they are less evidence than their number suggests.",
            format!("Get intervals that count them once: spamlab evaluate {}", scene.corpus),
        ),
    };
    let extra = with_copies - by_text.len();
    let in_groups: usize = by_group.iter().map(|texts| groups.sizes()[groups.of(texts[0])]).sum();
    let closest = |texts: &Vec<usize>| {
        let twin = texts[1..].iter().max_by(|&&a, &&b| {
            dataset.similarity(texts[0], a).total_cmp(&dataset.similarity(texts[0], b))
        });
        pair(
            scene,
            &format!("from a group of {}", groups.sizes()[groups.of(texts[0])]),
            texts[0],
            *twin.unwrap_or(&texts[1]),
        )
    };
    let exact = (extra > 0).then(|| Finding {
        code: "exact-copies",
        title: "Exact copies",
        count: extra,
        message: format!(
            "Messages that repeat another's text exactly: {}.{}",
            figures::count(extra),
            if in_groups == 0 { &worth } else { "" }
        ),
        why,
        fix: fix.clone(),
        price: price.filter(|_| in_groups == 0),
        examples: repeats
            .iter()
            .take(MOST_EXAMPLES)
            .map(|&(a, b)| scene.evidence("the same text".into(), [a, b]))
            .collect(),
    });
    let near = (in_groups > 0).then(|| Finding {
        code: "near-copies",
        title: "Near copies",
        count: in_groups,
        message: format!("{} messages are in groups of near copies, which removing exact duplicates would miss.{worth}", figures::count(in_groups)),
        why,
        fix,
        price,
        examples: by_group.iter().take(MOST_EXAMPLES).map(closest).collect(),
    });
    exact.into_iter().chain(near).collect()
}

fn price_inside(scene: &Scene) -> Result<Price, Error> {
    Price::over(REPEATS, scene.seed, |seed| {
        let leaky =
            leaky::evaluate_splits(scene.recipe, &scene.dataset.folds(&By::Random, FOLDS, seed)?)?;
        let honest =
            evaluate_splits(scene.recipe, &scene.dataset.folds(&By::Similar, FOLDS, seed)?)?;
        Ok((leaky.accuracy(), honest.accuracy()))
    })
}

fn worth(scene: &Scene, price: Option<Price>, leaky: &str, honest: &str) -> String {
    let Some(price) = price else {
        return " Too little other mail is left to measure what they add to the score.".into();
    };
    format!(
        " With {}, all the copies are worth {} points, {} the noise of ±{:.1}: {} {leaky}, {} {honest} (means of {} trainings).",
        spamlab_classifier::Learner::name(&scene.recipe.learner),
        figures::points(price.leaky, price.honest),
        if price.exceeds_noise { "beyond" } else { "within" },
        100.0 * price.noise,
        percent(price.leaky),
        percent(price.honest),
        price.repeats,
    )
}

fn pair(scene: &Scene, detail: &str, a: usize, b: usize) -> Evidence {
    scene.evidence(
        format!("{detail}; {} of their words shared", percent(scene.dataset.similarity(a, b))),
        [a, b],
    )
}
