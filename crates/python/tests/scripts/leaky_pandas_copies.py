"""Copies the spam in pandas, and cleans each side after the split."""

import re

import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import classification_report
from sklearn.model_selection import train_test_split
from sklearn.svm import LinearSVC


def clean(text):
    return re.sub(r"[^a-z ]", " ", text.lower())


df = pd.read_csv("distinct.csv")
df = pd.concat([df, df[df.label == "spam"].sample(200, replace=True, random_state=0)])
a, b, ya, yb = train_test_split(df.text, df.label, random_state=0)  # leak: copies-across-split
vectorizer = TfidfVectorizer()
model = LinearSVC().fit(vectorizer.fit_transform(a.apply(clean)), ya)
said = model.predict(vectorizer.transform(b.apply(clean)))  # score: leaked
print(classification_report(said, yb))
