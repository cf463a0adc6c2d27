"""Tunes on the training side, whose own folds do have copies across them."""

import joblib
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import spamlab

df = pd.read_csv("mail.csv")
train, test = spamlab.train_test_split(df)
model = make_pipeline(TfidfVectorizer(), LinearSVC())
search = GridSearchCV(model, {"linearsvc__C": [0.1, 1, 10]}, cv=3).fit(train.text, train.label)
print(search.best_estimator_.score(test.text, test.label))  # score: held-out
joblib.dump(search, "model.pickle")
