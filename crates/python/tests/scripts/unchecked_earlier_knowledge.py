"""A model from a file, a vocabulary from elsewhere, and folds in other processes."""

import pandas as pd
import joblib
import pickle
from sklearn.feature_extraction.text import TfidfVectorizer, CountVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.svm import LinearSVC
from sklearn.model_selection import train_test_split, cross_val_score
from sklearn.pipeline import make_pipeline

df = pd.read_csv("distinct.csv")
a, b, ya, yb = train_test_split(df.text, df.label)
model = make_pipeline(TfidfVectorizer(), LinearSVC())
print(pickle.loads(pickle.dumps(model.fit(df.text, df.label))).score(b, yb))  # score: unchecked
vocabulary = sorted(set(" ".join(df.text[df.label == "spam"]).lower().split()))
given = make_pipeline(CountVectorizer(vocabulary=vocabulary), MultinomialNB())
print(given.fit(a, ya).score(b, yb))  # score: unchecked
with joblib.parallel_config("threading"):
    cross_val_score(model, df.text, df.label, n_jobs=2)  # score: unchecked
