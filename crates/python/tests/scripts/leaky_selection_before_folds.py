"""The same mistake before a cross-validation, with the features in a frame."""

import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import cross_val_score
from sklearn.naive_bayes import MultinomialNB

df = pd.read_csv("distinct.csv")
counts = CountVectorizer(max_features=800).fit_transform(df.text)  # note: fitted-before-split
features = pd.DataFrame(counts.toarray())
selector = SelectKBest(k=50).fit(features, df.label)  # leak: labels-used-before-split
X = selector.transform(features)
print(cross_val_score(MultinomialNB(), X, df.label, scoring="roc_auc"))  # score: leaked
