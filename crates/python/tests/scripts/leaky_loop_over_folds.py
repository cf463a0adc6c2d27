"""Makes its own loop over random folds."""

import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import KFold
from sklearn.neighbors import KNeighborsClassifier

df = pd.read_csv("mail.csv")
texts, labels = df.text.to_numpy(), df.label.to_numpy()
for train, test in KFold(3, shuffle=True).split(texts):  # leak: copies-across-split
    vectorizer = TfidfVectorizer()
    model = KNeighborsClassifier(1).fit(vectorizer.fit_transform(texts[train]), labels[train])
    said = model.predict(vectorizer.transform(texts[test]))  # score: leaked
    print((said == labels[test]).mean())
