"""A model from a file, a vocabulary from elsewhere, and folds in other processes."""

import pickle

import joblib
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.model_selection import cross_val_score, train_test_split
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

df = pd.read_csv("distinct.csv")
a, b, ya, yb = train_test_split(df.text, df.label, random_state=0)
model = make_pipeline(TfidfVectorizer(), LinearSVC())
print(pickle.loads(pickle.dumps(model.fit(df.text, df.label))).score(b, yb))  # score: unchecked
vocabulary = sorted(set(" ".join(df.text[df.label == "spam"]).lower().split()))
given = make_pipeline(CountVectorizer(vocabulary=vocabulary), MultinomialNB())
print(given.fit(a, ya).score(b, yb))  # score: unchecked
with joblib.parallel_config("threading"):
    cross_val_score(model, df.text, df.label, n_jobs=2)  # score: unchecked
