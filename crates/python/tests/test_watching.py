"""What watching leaves alone, and how it works on notebooks."""

import json
import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient

PRELUDE = """\
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import MultinomialNB
from imblearn.over_sampling import SMOTE
import spamlab
mail = spamlab.read("builtin")
"""
STEPS = [
    "X = TfidfVectorizer().fit_transform(mail.text)",
    "\n\ndef balance(X):\n    return SMOTE(random_state=0).fit_resample(X, mail.label)",
    "X, y = balance(X)\na, b, ya, yb = train_test_split(X, y, random_state=0)",
    "%%time\nmodel = MultinomialNB().fit(a, ya)",
    "model.score(b, yb)",
]

NOISY = """\
import inspect, pickle, random, sys, warnings
import cloudpickle
import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import f1_score, make_scorer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

class Coin(ClassifierMixin, BaseEstimator):
    def __init__(self, heads=0.5):
        print("made")
        self.heads = heads
    def fit(self, X, y, sample_weight=None):
        warnings.warn("a coin learns nothing", stacklevel=2)
        self.classes_ = np.unique(y)
        return self
    def predict(self, X):
        return (np.random.rand(X.shape[0]) < self.heads).astype(int)

np.random.seed(1), random.seed(1)
texts, y = [f"word{n} and other{n} things" for n in range(40)], [0, 1] * 20
words = CountVectorizer()
X = words.fit_transform(text for text in texts)
coin = Coin().fit(X, y)
print(sys.argv[1:], __name__, coin.score(X, y), inspect.signature(coin.fit), coin.fit.__name__)
f1 = make_scorer(f1_score)
search = GridSearchCV(make_pipeline(words, coin), {"coin__heads": [0.3]}, scoring=f1)
open("model.pickle", "wb").write(cloudpickle.dumps((search.fit(texts, y), words.transform)))
print(np.random.rand(), random.random(), hasattr(search, "predict_proba"), pickle.dumps(words)[:60])
words.transform(7)
"""


def python(folder, *arguments):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def watch(folder, *arguments):
    return python(folder, "-m", "spamlab.watch", *arguments)


def notebook(*sources):
    cells = [nbformat.v4.new_markdown_cell("# Spam"), *map(nbformat.v4.new_code_cell, sources)]
    return nbformat.v4.new_notebook(cells=cells)


def test_output_warnings_tracebacks_and_pickles_are_as_without_it(tmp_path):
    (tmp_path / "noisy.py").write_text(NOISY)
    alone = python(tmp_path, "noisy.py", "--report", "-x")
    watched = watch(tmp_path, "noisy.py", "--report", "-x")
    assert "TypeError" in alone.stderr and "noisy.py:25: UserWarning" in alone.stderr
    assert (watched.returncode, watched.stdout) == (alone.returncode, alone.stdout)
    assert watched.stderr.startswith(alone.stderr) and "[scored-on-training]" in watched.stderr
    load = (
        "import pickle, sys; sys.modules['spamlab'] = None\n"
        "search, transform = pickle.load(open('model.pickle', 'rb'))\n"
        "print(search.predict(['word1']).shape, transform(['word1']).nnz)"
    )
    assert python(tmp_path, "-c", load).stdout.endswith("(1,) 1\n")


def test_a_failure_of_ours_stops_nothing_and_reassures_nobody(tmp_path):
    broken = "import spamlab.watch._rows\nspamlab.watch._rows.Tracker.find = None\n"
    script = PRELUDE + broken + "\n".join(STEPS).replace("%%time", "") + "\nprint('done')"
    (tmp_path / "a.py").write_text(script)
    done = watch(tmp_path, "--report", "report.json", "a.py")
    [score] = json.loads((tmp_path / "report.json").read_text())["scores"]
    assert (done.returncode, done.stdout, score["status"]) == (0, "done\n", "unchecked")
    assert "met an error" in score["reason"]


def test_a_notebook_file_runs_with_its_magics_and_plots(tmp_path, root):
    plot = "%matplotlib inline\n!echo hello > note\nimport matplotlib.pyplot as plt\nplt.show()"
    (tmp_path / "work").mkdir()
    cells = notebook("%load_ext spamlab\n" + PRELUDE, "", plot, *STEPS)
    nbformat.write(cells, tmp_path / "work/spam.ipynb")
    done = watch(tmp_path, "--report", "report.json", "work/spam.ipynb")
    report = json.loads((tmp_path / "report.json").read_text())
    assert done.returncode == 3 and (tmp_path / "work/note").exists() and "LEAK" not in done.stdout
    assert [(one["code"], one["cell"], one["line"]) for one in report["findings"]] == [
        ("fitted-before-split", 3, 1),
        ("resampled-before-split", 4, 4),
        ("copies-across-split", 5, 2),
    ]
    assert "LEAKED  cell 4: SMOTE saw the test messages, before the split in cell 5." in done.stderr
    [score] = report["scores"]
    assert f"{score['claimed']['accuracy']}" in done.stdout and score["messages"] == 200
    shown = (root / "README.md").read_text().split("watch spam.ipynb\n")[1].split("```")[0]
    assert set(shown.splitlines()) - {"..."} <= set(done.stderr.splitlines())
    assert score["redone"]["recall"] < score["claimed"]["recall"] - 0.05


def test_in_a_notebook_each_finding_appears_once_under_its_cell():
    again = "MultinomialNB(alpha=0.1).fit(a, ya).score(b, yb)"
    drawn = "import numpy as np\nnp.random.seed(5)"
    cells = notebook(PRELUDE, "%load_ext spamlab", drawn, *STEPS, again, "np.random.randint(1000)")
    NotebookClient(cells).execute()
    shown = [
        "".join(out.get("data", {}).get("text/plain", "") for out in cell.outputs)
        for cell in cells.cells[1:]
    ]
    assert [text.count("SMOTE saw") for text in shown] == [0] * 7 + [1, 0, 0]
    assert "cell 5: SMOTE saw" in shown[7] and "cell 9: leaked" in shown[8]
    assert shown[9] == "867"


def test_a_training_score_is_cleared_once_a_later_cell_has_the_test_score(tmp_path):
    fit = "a, b = spamlab.train_test_split(mail)\nmodel = spamlab.Classifier().fit(a.text, a.label)"
    scores = [f"model.score({side}.text, {side}.label)" for side in "ab"]
    cells = notebook("%load_ext spamlab\n" + PRELUDE, fit, *scores)
    NotebookClient(cells).execute()
    on_training, on_test = (str(cell.outputs) for cell in cells.cells[-2:])
    assert "LEAKED" in on_training and "LEAKED" not in on_test and "harmless" in on_test


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.py"], "is not a file"),
        (["bad.ipynb"], "is not a Jupyter notebook"),
        (["--report", "bad.ipynb", "a.py"], "is not an earlier report"),
        (["--report", "none/report.json", "a.py"], "no such folder"),
    ],
)
def test_bad_arguments_are_refused_before_anything_runs(tmp_path, arguments, cause):
    (tmp_path / "bad.ipynb").write_text("[1]")
    (tmp_path / "a.py").write_text("print('ran')")
    done = watch(tmp_path, *arguments)
    assert (done.returncode, done.stdout) == (2, "") and cause in done.stderr


def test_a_script_without_a_score_is_called_unchecked(tmp_path):
    (tmp_path / "a.py").write_text("raise SystemExit(7)")
    done = watch(tmp_path, "a.py")
    assert done.returncode == 7 and "Nothing was checked" in done.stderr
