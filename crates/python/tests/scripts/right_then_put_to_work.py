"""Scores a stack on renamed labels, then fits it on everything and labels that mail."""

import pandas as pd
from sklearn.ensemble import StackingClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import accuracy_score
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import LabelEncoder

df = pd.read_csv("distinct.csv")
train, test = train_test_split(df)
names = LabelEncoder().fit(df.label)
model = make_pipeline(TfidfVectorizer(), StackingClassifier([("bayes", MultinomialNB())], cv=2))
model.fit(train.text, names.transform(train.label))
said = model.predict(test.text)  # score: held-out
print(accuracy_score(test.label, names.inverse_transform(said)))
df["said"] = model.fit(df.text, df.label).predict(df.text)
