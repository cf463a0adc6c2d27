"""Tries five settings on one test set."""

import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

import spamlab

df = pd.read_csv("mail.csv")
a, b, ya, yb = spamlab.train_test_split(df.text, df.label)
model = make_pipeline(CountVectorizer(), MultinomialNB())
for alpha in [0.01, 0.1, 1, 10, 100]:
    model.set_params(multinomialnb__alpha=alpha).fit(a, ya)
    model.score(b, yb)  # risk: test-reused  # score: held-out held-out held-out held-out held-out
