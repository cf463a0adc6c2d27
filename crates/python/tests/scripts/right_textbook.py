"""Splits first, prints both scores, and tries a message that it has learned."""

import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score
from sklearn.model_selection import train_test_split

df = pd.read_csv("distinct.csv")
X_train, X_test, y_train, y_test = train_test_split(df.text, df.label == "spam", test_size=0.5)
vectorizer = TfidfVectorizer()
features = vectorizer.fit_transform(X_train, y_train)
model = LogisticRegression().fit(features, y_train)  # note: scored-on-training
print(accuracy_score(y_train, model.predict(features)))  # score: leaked
print(accuracy_score(y_test, model.predict(vectorizer.transform(X_test))))  # score: held-out
print(model.predict(vectorizer.transform([X_train.iloc[0]])))
