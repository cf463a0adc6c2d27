"""Balances the training side only, and chooses its own threshold."""

import pandas as pd
from imblearn.over_sampling import SMOTE
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import accuracy_score
from sklearn.naive_bayes import MultinomialNB

import spamlab

df = pd.read_csv("mail.csv")
a, b, ya, yb = spamlab.train_test_split(df.text, (df.label == "spam").astype(int))
vectorizer = TfidfVectorizer()
X, y = SMOTE().fit_resample(vectorizer.fit_transform(a), ya)
model = MultinomialNB().fit(X, y)
chances = model.predict_proba(vectorizer.transform(b))[:, 1]  # score: held-out
print(accuracy_score(yb, (chances > 0.8).astype(int)))
