"""Folds of a matrix that keep the groups of near copies together."""

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import StratifiedGroupKFold
from sklearn.naive_bayes import MultinomialNB

import spamlab

df = pd.read_csv("mail.csv")
X = CountVectorizer().fit_transform(df.text)  # note: fitted-before-split
y = df.label.to_numpy()
for train, test in StratifiedGroupKFold(3).split(np.zeros(len(y)), y, spamlab.groups(df.text)):
    print(MultinomialNB().fit(X[train], y[train]).score(X[test], y[test]))  # score: held-out
