"""Python gives the answers that tests/conflicts.txt asks of every host."""

import inspect
import json
import re
from pathlib import Path

import pytest

import spamlab

LINES = (Path(__file__).parents[3] / "tests/conflicts.txt").read_text().splitlines()
# Python scores no saved model, and draws no learning curve.
CASES = [line for line in LINES if not re.match("#|model |.*learning-curve", line)]


def value_of(name, text):
    if name == "test":
        return "builtin"
    if not text:
        return True
    return text if text.isalpha() else json.loads(text)


def keyword(name):
    return name.replace("-", "_")


def test_the_cases_were_found():
    assert len(CASES) == 15


@pytest.mark.parametrize("case", CASES)
def test_a_conflict_is_refused_in_the_same_words(case):
    given, answer = case.split(" | ")
    words = (word.partition("=") for word in given.split())
    settings = {keyword(name): value_of(name, text) for name, _, text in words}
    own = inspect.signature(spamlab.Classifier).parameters
    model = spamlab.Classifier(**{name: settings.pop(name) for name in [*settings] if name in own})
    with pytest.raises(ValueError) as refusal:
        spamlab.evaluate(model, "builtin", **settings)
    expected = re.sub("{(.*?)}", lambda name: keyword(name[1]) + "=", answer)
    assert str(refusal.value) == expected.replace("headers=", "headers=True")


@pytest.mark.parametrize(
    ("settings", "standing"),
    [({}, "held-out"), ({"by": "random"}, "leaked"), ({"online": True}, "repeats")],
)
def test_a_score_has_its_standing(settings, standing):
    assert spamlab.evaluate("overlap", "builtin", **settings).standing == standing


def test_advice_names_keywords_and_never_flags(mail):
    results = [
        spamlab.evaluate("overlap", mail[:200], by="random"),
        spamlab.evaluate("overlap", mail.assign(label=mail.label.map({"ham": "a", "spam": "b"}))),
        spamlab.audit(mail),
        spamlab.leaks("overlap", mail, only="same-senders"),
    ]
    for result in results:
        shown = str(result.to_dict()) + str(result)
        assert "=" in shown
        assert re.findall(r" --[a-z]+", shown) == []
