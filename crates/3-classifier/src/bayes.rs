//! Multinomial naive Bayes on the presence of words, with add-one smoothing. Words not seen in
//! training are ignored.

use spamlab_splitter::{Example, Query, Seen};
use spamlab_tokenizer::WordId;

use crate::learner::OnlineLearner;
use crate::{Assessment, Clue, Predictor};

/// Logarithms are summed as integers, so that the order of the words cannot change a score.
const UNIT: f64 = (1_u64 << 32) as f64;

#[derive(Default)]
pub(crate) struct Bayes {
    messages: Vec<u64>,
    words: Vec<u64>,
    distinct_words: u64,
    /// The head of each word's linked list of counts by class. A dense table would be mostly zeros.
    first_cell: Vec<u32>,
    /// Cell 0 is unused: it ends a chain.
    cells: Vec<Cell>,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    class: u32,
    messages: u32,
    next: u32,
}

impl Bayes {
    pub(crate) fn new(classes: usize) -> Bayes {
        let (messages, words) = (vec![0; classes], vec![0; classes]);
        Bayes { messages, words, cells: vec![Cell::default()], ..Bayes::default() }
    }

    pub(crate) fn of(seen: &Seen) -> Bayes {
        let mut bayes = Bayes::new(seen.labels().len());
        (0..seen.len()).for_each(|stored| bayes.count(seen.words(stored), seen.class(stored)));
        bayes
    }

    fn count(&mut self, words: &[WordId], class: usize) {
        self.messages[class] += 1;
        self.words[class] += words.len() as u64;
        let needed = words.last().map_or(0, |&word| word as usize + 1);
        self.first_cell.resize(self.first_cell.len().max(needed), 0);
        for &word in words {
            let found = self.chain(word).find(|&cell| self.cells[cell].class == class as u32);
            let cell = found.unwrap_or_else(|| {
                let next =
                    std::mem::replace(&mut self.first_cell[word as usize], self.cells.len() as u32);
                self.distinct_words += u64::from(next == 0);
                self.cells.push(Cell { class: class as u32, messages: 0, next });
                self.cells.len() - 1
            });
            self.cells[cell].messages += 1;
        }
    }

    fn chain(&self, word: WordId) -> impl Iterator<Item = usize> {
        let first = self.first_cell.get(word as usize).map(|&cell| cell as usize);
        std::iter::successors(first, |&cell| Some(self.cells[cell].next as usize))
            .take_while(|&cell| cell != 0)
    }

    /// How much each known word of the query favours the class `verdict` over `rival`.
    pub(crate) fn clues(
        &self,
        query: &Query,
        seen: &Seen,
        verdict: usize,
        rival: usize,
    ) -> Vec<Clue> {
        let clue = |&word| {
            let likelihoods = self.log_likelihoods(&[word])?;
            let word = seen.vocabulary().word(word).to_owned();
            Some(Clue { word, weight: likelihoods[verdict] - likelihoods[rival] })
        };
        query.words.iter().filter_map(clue).collect()
    }

    /// The log likelihood of `words` under each class; `None` if it knows none of them.
    fn log_likelihoods(&self, words: &[WordId]) -> Option<Vec<f64>> {
        let mut sums = vec![0_i64; self.messages.len()];
        let mut known = 0_u32;
        for &word in words {
            known += u32::from(self.chain(word).next().is_some());
            for Cell { class, messages, .. } in self.chain(word).map(|cell| self.cells[cell]) {
                sums[class as usize] += (libm::log(f64::from(messages) + 1.0) * UNIT) as i64;
            }
        }
        let likelihood = |(&sum, &words): (&i64, &u64)| {
            sum as f64 / UNIT - f64::from(known) * libm::log((words + self.distinct_words) as f64)
        };
        (known > 0).then(|| sums.iter().zip(&self.words).map(likelihood).collect())
    }
}

impl Predictor for Bayes {
    fn assess(&self, query: &Query) -> Assessment {
        let Some(likelihoods) = self.log_likelihoods(query.words) else {
            return Assessment::no_evidence();
        };
        let priors = self.messages.iter().map(|&messages| libm::log(messages as f64 + 1.0));
        let support = likelihoods.iter().zip(priors).map(|(likelihood, prior)| likelihood + prior);
        Assessment::new(support.collect())
    }
}

impl OnlineLearner for Bayes {
    fn learn(&mut self, example: &Example) {
        self.count(example.query.words, example.class);
    }
}
