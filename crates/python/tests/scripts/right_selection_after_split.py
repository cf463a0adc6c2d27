"""Few words are kept, so many different messages have equal rows."""

import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import BernoulliNB

df = pd.read_csv("distinct.csv")
X = CountVectorizer(max_features=12).fit_transform(df.text)  # note: fitted-before-split
X_train, X_test, y_train, y_test = train_test_split(X, df.label, shuffle=False)
selector = SelectKBest(chi2, k=3).fit(X_train, y_train)
model = BernoulliNB().fit(selector.transform(X_train).toarray(), y_train)
print(model.score(selector.transform(X_test).toarray(), y_test))  # score: held-out
