"""Upsamples the spam with resample, and cleans the texts after the split."""

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import BernoulliNB
from sklearn.utils import resample

df = pd.read_csv("distinct.csv")
ham, spam = df[df.label == "ham"], df[df.label == "spam"]
more = resample(spam, n_samples=len(ham), random_state=3)  # leak: resampled-before-split
train, test = train_test_split(pd.concat([ham, more]), test_size=0.25, random_state=3)
vectorizer = CountVectorizer()
model = BernoulliNB().fit(vectorizer.fit_transform(train.text), train.label)
said = model.predict(vectorizer.transform(test.text))  # score: leaked
print(np.mean(said == test.label))
