"""Chooses a few words by all the labels. Many rows are then equal."""

import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.metrics import f1_score
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.preprocessing import LabelEncoder

df = pd.read_csv("distinct.csv")
y = LabelEncoder().fit_transform(df.label)
X = CountVectorizer().fit_transform(df.text.tolist())  # note: fitted-before-split
X = SelectKBest(chi2, k=20).fit_transform(X, y)  # leak: labels-used-before-split
X_train, X_test, y_train, y_test = train_test_split(X.toarray(), y, random_state=4)
model = GaussianNB()
model.fit(X_train, y_train)
print(f1_score(y_test, model.predict(X_test)))  # score: leaked
