"""The textbook's steps, on mail with campaigns. Dropping duplicates is not enough."""

import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import MultinomialNB
from sklearn.svm import LinearSVC

df = pd.read_csv("mail.csv").drop_duplicates("text")
train, test = train_test_split(df, stratify=df.label)  # leak: copies-across-split
vectorizer = TfidfVectorizer(tokenizer=lambda text: text.split(), token_pattern=None)
X_train, X_test = vectorizer.fit_transform(train.text), vectorizer.transform(test.text)
for model in [MultinomialNB(), LinearSVC()]:
    model.fit(X_train, train.label)
    print(confusion_matrix(test.label, model.predict(X_test)))  # score: leaked leaked
