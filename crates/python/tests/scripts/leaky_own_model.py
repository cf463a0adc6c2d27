"""A model from no library, on a split by position, asked one message at a time."""

from collections import Counter

import numpy as np
import pandas as pd
from sklearn.metrics import accuracy_score


class WordVotes:
    def __init__(self):
        print("a new model")
        self.votes = Counter()

    def fit(self, texts, labels):
        for text, label in zip(texts, labels, strict=True):
            self.votes.update(dict.fromkeys(text.split(), 2 if label == "spam" else -1))

    def predict(self, texts):
        totals = [sum(np.sign(self.votes[word]) for word in text.split()) for text in texts]
        return ["spam" if total > 0 else "ham" for total in totals]


df = pd.read_csv("mail.csv").sample(frac=1)
model = WordVotes()
model.fit(list(df.text[:450]), list(df.label[:450]))  # leak: copies-across-split
said = [model.predict([text])[0] for text in df.text[450:]]  # score: leaked
print(accuracy_score(df.label[450:], said))
