"""A selector that takes a fitted model, and a fit in a thread."""

from threading import Thread

import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.feature_selection import SelectFromModel
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import MultinomialNB
from sklearn.svm import LinearSVC

df = pd.read_csv("distinct.csv")
X = CountVectorizer().fit_transform(df.text)  # note: fitted-before-split
a, b, ya, yb = train_test_split(X, df.label)
chosen = SelectFromModel(LinearSVC().fit(X, df.label), prefit=True).fit(a, ya)
model = MultinomialNB().fit(chosen.transform(a), ya)
print(model.score(chosen.transform(b), yb))  # score: unchecked
thread = Thread(target=model.fit(a, ya).fit, args=(X, df.label))
thread.start()
thread.join()
print(model.score(b, yb))  # score: unchecked
