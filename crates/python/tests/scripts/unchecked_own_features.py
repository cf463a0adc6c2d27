"""Adds a column by hand, so the rows are lost."""

import pandas as pd
from scipy.sparse import hstack
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import MaxAbsScaler
from sklearn.svm import LinearSVC

df = pd.read_csv("mail.csv")
X = hstack([TfidfVectorizer().fit_transform(df.text), df.text.str.len().to_frame()])
X_train, X_test, y_train, y_test = train_test_split(X, df.label)
scaler = MaxAbsScaler()
model = LinearSVC().fit(scaler.fit_transform(X_train), y_train)
print(model.score(scaler.transform(X_test), y_test))  # score: unchecked
