"""Oversamples the texts themselves, as a frame of one column."""

import pandas as pd
from imblearn.over_sampling import RandomOverSampler
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline

df = pd.read_csv("distinct.csv")
sampler = RandomOverSampler(random_state=0)
texts, labels = sampler.fit_resample(df[["text"]], df.label)  # leak: resampled-before-split
a, b, ya, yb = train_test_split(texts.text, labels, test_size=0.3, random_state=2)
model = make_pipeline(CountVectorizer(), LogisticRegression()).fit(a, ya)
print(model.score(b, yb))  # score: leaked
