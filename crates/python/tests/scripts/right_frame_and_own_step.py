"""A model that takes a frame, with a step that is given labels and ignores them."""

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.compose import ColumnTransformer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import train_test_split
from sklearn.svm import LinearSVC


class Length(TransformerMixin, BaseEstimator):
    def fit(self, X, y=None):
        return self

    def transform(self, X):
        return np.log1p(X.str.len().to_frame())


df = pd.read_csv("distinct.csv")[["text", "sender", "label"]]
y = df.pop("label")
columns = ColumnTransformer([("words", TfidfVectorizer(), "text"), ("length", Length(), "text")])
X = columns.fit_transform(df, y)  # note: fitted-before-split
X_train, X_test, y_train, y_test = train_test_split(X, y)
print(LinearSVC().fit(X_train, y_train).score(X_test, y_test))  # score: held-out
