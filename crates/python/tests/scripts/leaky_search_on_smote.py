"""Reports a search's best score, from folds of a balanced matrix."""

import pandas as pd
from imblearn.over_sampling import SMOTE
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import MultinomialNB

df = pd.read_csv("distinct.csv")
X = HashingVectorizer(n_features=2000, alternate_sign=False).transform(df.text)
X, y = SMOTE().fit_resample(X, df.label)  # leak: resampled-before-split
search = GridSearchCV(MultinomialNB(), {"alpha": [1, 0.1, 0.01]}, cv=3)
print(search.fit(X, y).best_score_)  # score: leaked
