//! Multinomial naive Bayes on the presence of words, with add-one smoothing. Words not seen in
//! training are ignored.

use smallvec::SmallVec;
use spamlab_splitter::{Example, Query, Seen};
use spamlab_tokenizer::WordId;

use crate::learner::OnlineLearner;
use crate::{Assessment, Clue, Predictor};

/// Logarithms are summed as integers, so that the order of the words cannot change a score.
const UNIT: f64 = (1_u64 << 32) as f64;

pub(crate) struct Bayes {
    messages: Vec<u64>,
    words: Vec<u64>,
    distinct_words: u64,
    /// For each word, the classes that have it. A dense table would be mostly zeros.
    by_word: Vec<SmallVec<[ClassCount; 2]>>,
}

/// How many messages of one class have a word.
struct ClassCount {
    class: u32,
    messages: u32,
}

impl Bayes {
    pub(crate) fn new(classes: usize) -> Bayes {
        Bayes {
            messages: vec![0; classes],
            words: vec![0; classes],
            distinct_words: 0,
            by_word: Vec::new(),
        }
    }

    pub(crate) fn of(seen: &Seen) -> Bayes {
        let mut bayes = Bayes::new(seen.labels().len());
        for stored in 0..seen.len() {
            bayes.count(seen.words(stored), seen.class(stored));
        }
        bayes
    }

    fn count(&mut self, words: &[WordId], class: usize) {
        self.messages[class] += 1;
        self.words[class] += words.len() as u64;
        let needed = words.last().map_or(0, |&word| word as usize + 1);
        self.by_word.resize_with(self.by_word.len().max(needed), SmallVec::new);
        for &word in words {
            let counts = &mut self.by_word[word as usize];
            self.distinct_words += u64::from(counts.is_empty());
            match counts.iter_mut().find(|count| count.class == class as u32) {
                Some(count) => count.messages += 1,
                None => counts.push(ClassCount { class: class as u32, messages: 1 }),
            }
        }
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
        for counts in words.iter().filter_map(|&word| self.by_word.get(word as usize)) {
            known += u32::from(!counts.is_empty());
            for &ClassCount { class, messages } in counts {
                sums[class as usize] += (libm::log(f64::from(messages) + 1.0) * UNIT) as i64;
            }
        }
        let likelihoods = sums.iter().zip(&self.words).map(|(&sum, &words)| {
            sum as f64 / UNIT - f64::from(known) * libm::log((words + self.distinct_words) as f64)
        });
        (known > 0).then(|| likelihoods.collect())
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
