"""Only steps without labels come before the split."""

import pandas as pd
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.utils import shuffle

df = pd.read_csv("distinct.csv")
X = TfidfVectorizer().fit_transform(df.text, df.label)  # note: fitted-before-split
X = TruncatedSVD(30).fit_transform(X).astype("float32")  # note: fitted-before-split
X, y = shuffle(X, df.label.to_numpy())
model = LogisticRegression().fit(X[:350], y[:350])
print(roc_auc_score(y[350:], model.predict_proba(X[350:])[:, 1]))  # score: held-out
