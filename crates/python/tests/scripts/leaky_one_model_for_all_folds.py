"""The model is made once, so each fold adds to what it learned in the others."""

import pandas as pd
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.linear_model import SGDClassifier
from sklearn.model_selection import KFold

df = pd.read_csv("distinct.csv")
X, y, model = HashingVectorizer().transform(df.text), df.label.to_numpy(), SGDClassifier()
for train, test in KFold(5, shuffle=True).split(X):
    model.partial_fit(X[train], y[train], classes=["ham", "spam"])  # leak: scored-on-training
    print(model.score(X[test], y[test]))  # score: leaked
