"""Learns in batches, has a validation side, and ends by labelling unlabelled mail."""

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.linear_model import SGDClassifier
from sklearn.model_selection import train_test_split

df = pd.read_csv("distinct.csv")
rest, test = train_test_split(df, test_size=100)
train, validation = train_test_split(rest, test_size=100)
vectorizer, model = HashingVectorizer(), SGDClassifier()
for start in range(0, len(train), 100):
    batch = train[start : start + 100]
    model.partial_fit(vectorizer.transform(batch.text), batch.label, classes=["ham", "spam"])
for side in (validation, test):
    said = model.predict(vectorizer.transform(side.text))  # score: held-out held-out
    print(np.mean(said == side.label))
print(model.predict(vectorizer.transform(pd.read_csv("mail.csv").text[:50])))
