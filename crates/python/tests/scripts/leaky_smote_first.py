"""Vectorises everything, balances the matrix, and only then splits."""

import pandas as pd
from imblearn.over_sampling import SMOTE
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import accuracy_score
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import MultinomialNB

df = pd.read_csv("mail.csv")
X = TfidfVectorizer(stop_words="english").fit_transform(df["text"])  # note: fitted-before-split
y = df["label"].map({"ham": 0, "spam": 1})
X, y = SMOTE(random_state=1).fit_resample(X, y)  # leak: resampled-before-split
X_train, X_test, y_train, y_test = train_test_split(X, y)  # leak: copies-across-split
model = MultinomialNB().fit(X_train, y_train)
print(accuracy_score(y_test, model.predict(X_test)))  # score: leaked
