"""Dropping ham at random leaks nothing."""

import pandas as pd
from imblearn.under_sampling import RandomUnderSampler
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score
from sklearn.svm import LinearSVC

df = pd.read_csv("distinct.csv")
X = HashingVectorizer(n_features=4096).fit_transform(df.text)
X, y = RandomUnderSampler().fit_resample(X, df.label)  # note: resampled-before-split
folds = RepeatedStratifiedKFold(n_splits=2, n_repeats=2)
print(cross_val_score(LinearSVC(), X, y, cv=folds).mean())  # score: held-out
