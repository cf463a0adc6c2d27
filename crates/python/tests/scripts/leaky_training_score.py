"""Reports the score on the mail that it learned."""

import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.metrics import classification_report
from sklearn.naive_bayes import MultinomialNB


def words(text):
    return text.lower().split()


df = pd.read_csv("mail.csv")
bag = CountVectorizer(analyzer=words).fit(df.text)
weights = TfidfTransformer().fit(bag.transform(df.text))
X = weights.transform(bag.transform(df.text))
model = MultinomialNB().fit(X, df.label)  # leak: scored-on-training
print(classification_report(df.label, model.predict(X)))  # score: leaked
