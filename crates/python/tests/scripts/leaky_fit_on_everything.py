"""Splits, but then fits on the whole. All the work is in functions."""

import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import train_test_split
from sklearn.pipeline import Pipeline


def train(texts, labels):
    model = Pipeline([("words", TfidfVectorizer()), ("trees", RandomForestClassifier(20))])
    return model.fit(texts, labels)  # leak: scored-on-training


def main():
    df = pd.read_csv("distinct.csv")
    _, texts, _, labels = train_test_split(df.text, df.label)
    print(train(df.text, df.label).score(texts, labels))  # score: leaked


if __name__ == "__main__":
    main()
