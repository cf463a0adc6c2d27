"""Every step is in imbalanced-learn's pipeline, which is imported late."""

import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.model_selection import cross_validate
from sklearn.naive_bayes import MultinomialNB

import spamlab

df = pd.read_csv("mail.csv")


def main():
    from imblearn.over_sampling import SMOTE
    from imblearn.pipeline import make_pipeline

    model = make_pipeline(CountVectorizer(), SelectKBest(chi2, k=300), SMOTE(), MultinomialNB())
    folds, measures = spamlab.SeparatedKFold(3), {"return_train_score": True}
    scores = cross_validate(model, df.text, df.label, cv=folds, **measures)  # score: held-out
    print(scores["test_score"].mean())


main()
