"""Python and the command give the same numbers on SpamAssassin, which is fetched with npm."""

import json
import subprocess

import pandas as pd
import pytest

import spamlab

# What the reader warns of is not at issue here.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

# These name keywords in Python, and flags in the command.
WORDED = {"warnings": None, "undefined": None}


@pytest.fixture(scope="module")
def corpus(root):
    return subprocess.check_output([root / "scripts/fetch-corpus"], text=True).strip()


@pytest.fixture(scope="module")
def mail(corpus):
    return spamlab.read(corpus)


@pytest.mark.parametrize("by", ["similar", "random", "sender", "time"])
def test_reports_are_the_same_from_a_path_and_from_a_frame(corpus, mail, command, by):
    expected = command("evaluate", corpus, "--classifier", "bayes", "--by", by)
    for source in (corpus, mail):
        report = spamlab.evaluate("bayes", source, by=by).to_dict()
        assert report | WORDED == expected | WORDED


def test_splits_and_groups_are_the_same(corpus, mail, command, tmp_path):
    command("split", corpus, "-o", tmp_path / "split", "--seed", 4)
    lines = (tmp_path / "split/test.jsonl").read_bytes().splitlines()
    _, test, _, _ = spamlab.train_test_split(mail.text, mail.label, random_state=4)
    assert set(mail.id[test.index]) == {json.loads(line)["id"] for line in lines}

    audit = command("audit", corpus, "--rows", tmp_path / "rows.csv")
    assert pd.read_csv(tmp_path / "rows.csv").family.tolist() == spamlab.groups(mail.text).tolist()
    found = [
        [(one["code"], one["count"]) for one in findings]
        for findings in (audit["findings"], spamlab.audit(mail).findings)
    ]
    assert found[0] == found[1]


def test_a_classifier_scores_the_same(corpus, mail, command):
    a, b, ya, yb = spamlab.train_test_split(mail, mail.label)
    expected = command("evaluate", corpus, "--classifier", "linear")["accuracy"]
    assert spamlab.Classifier("linear").fit(a, ya).score(b, yb) == expected


def test_a_leak_has_the_same_price(corpus, mail, command):
    [expected] = command("leaks", corpus, "--only", "near-copies")["leaks"]
    [found] = spamlab.leaks("overlap", mail, only="near-copies").leaks
    assert (found["leaky"], found["honest"]) == (expected["leaky"], expected["honest"])
