#!/usr/bin/env python3
"""A script as tutorials write it: TF-IDF, a split and two models. Prints when it ended."""

import argparse
import time
from pathlib import Path

import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import accuracy_score
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import MultinomialNB
from sklearn.svm import LinearSVC

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("corpus", type=Path, help="a folder with ham/ and spam/ folders of .txt files")
files = sorted(parser.parse_args().corpus.glob("*/*am/*.txt"))
mail = pd.DataFrame({"text": one.read_text("latin-1"), "label": one.parent.name} for one in files)
features = TfidfVectorizer(stop_words="english").fit_transform(mail.text)
train, test, train_labels, test_labels = train_test_split(features, mail.label, random_state=0)
for model in (MultinomialNB(), LinearSVC()):
    print(accuracy_score(test_labels, model.fit(train, train_labels).predict(test)))
print(time.time())
