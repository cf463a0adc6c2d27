"""Shuffles by hand a matrix in which many messages have equal rows."""

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.linear_model import LogisticRegression

df = pd.read_csv("distinct.csv")
X = HashingVectorizer(n_features=4, binary=True).transform(df.text).toarray()
order = np.random.permutation(len(df))
X, y = X[order], df.label.to_numpy()[order]
print(LogisticRegression().fit(X[:350], y[:350]).score(X[350:], y[350:]))  # score: unchecked
