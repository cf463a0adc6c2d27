"""Tunes on the training side, whose own folds do have copies across them."""

import pandas as pd
import spamlab
import joblib
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

df = pd.read_csv("mail.csv")
train, test = spamlab.train_test_split(df)
model = make_pipeline(TfidfVectorizer(), LinearSVC())
search = GridSearchCV(model, {"linearsvc__C": [0.1, 1, 10]}, cv=3).fit(train.text, train.label)
print(search.best_estimator_.score(test.text, test.label))  # score: held-out
joblib.dump(search, "model.pickle")
