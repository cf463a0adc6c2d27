"""What watching leaves alone, and how it works on notebooks."""

import json
import subprocess
import sys

import nbformat
import pandas as pd
import pytest
from nbclient import NotebookClient

PRELUDE = """\
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import MultinomialNB
import spamlab
mail = spamlab.read("builtin")
"""
STEPS = [
    "spam = mail[mail.label == 'spam']\nmail = pd.concat([mail, spam])",
    "\n\ntrain, test = train_test_split(mail, random_state=42)",
    "words = TfidfVectorizer().fit(mail.text)",
    "%%time\nmodel = MultinomialNB().fit(words.transform(train.text), train.label)",
    "model.score(words.transform(test.text), test.label)",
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


def test_the_count_of_copies_says_that_it_leaves_out_the_resampled_ones(tmp_path):
    balanced = (
        "from imblearn.over_sampling import RandomOverSampler\n"
        "sampler = RandomOverSampler(random_state=0)\n"
        "mail, _ = sampler.fit_resample(mail[['text', 'label']], mail.label)"
    )
    script = "\n".join([PRELUDE, balanced, *STEPS[1:]]).replace("%%time", "")
    (tmp_path / "a.py").write_text(script)
    watch(tmp_path, "--report", "report.json", "a.py")
    findings = json.loads((tmp_path / "report.json").read_text())["findings"]
    [copies] = [one for one in findings if one["code"] == "copies-across-split"]
    assert copies["message"].endswith("not counting the resampled ones.")


def test_a_notebook_file_runs_with_its_magics_and_plots(tmp_path, root):
    plot = "%matplotlib inline\n!echo hello > note\nimport matplotlib.pyplot as plt\nplt.show()"
    (tmp_path / "work").mkdir()
    cells = notebook("%load_ext spamlab\n" + PRELUDE, "", plot, *STEPS)
    nbformat.write(cells, tmp_path / "work/spam.ipynb")
    done = watch(tmp_path, "--report", "report.json", "work/spam.ipynb")
    report = json.loads((tmp_path / "report.json").read_text())
    assert done.returncode == 3 and (tmp_path / "work/note").exists() and "LEAK" not in done.stdout
    assert [(one["code"], one["kind"], one["cell"], one["line"]) for one in report["findings"]] == [
        ("copies-across-split", "leak", 4, 3),
        ("fitted-before-split", "note", 5, 1),
    ]
    [score] = report["scores"]
    assert f"{score['claimed']['accuracy']}" in done.stdout and score["messages"] == 200
    shown = (root / "README.md").read_text().split("watch spam.ipynb\n")[1].split("```")[0]
    assert set(shown.splitlines()) - {"..."} <= set(done.stderr.splitlines()), done.stderr
    assert len(done.stderr.strip().splitlines()) <= 20


def test_a_notebook_file_goes_on_past_a_cell_that_fails(tmp_path):
    cells = notebook(PRELUDE, "mail.corr()", *STEPS)
    cells.cells[2].execution_count = 9
    nbformat.write(cells, tmp_path / "spam.ipynb")
    done = watch(tmp_path, "--report", "report.json", "spam.ipynb")
    report = json.loads((tmp_path / "report.json").read_text())
    [failure] = report["failed"]
    assert (done.returncode, report["status"], failure["cell"]) == (1, "leaked", 2)
    assert "cell 2 (saved as [9])" in done.stderr and "ValueError" in failure["error"]


def test_an_effect_is_what_mending_that_step_alone_takes_off_the_same_test_mail(tmp_path):
    script = """
mail = mail[~spamlab.groups(mail.text).duplicated()]
X = TfidfVectorizer(min_df=5).fit_transform(mail.text)
a, b, ya, yb, texts_a, texts_b = train_test_split(X, mail.label, mail.text, test_size=0.7)
as_written = MultinomialNB().fit(a, ya).score(b, yb)
with spamlab.watch.paused():
    words = TfidfVectorizer(min_df=5)
    mended = MultinomialNB().fit(words.fit_transform(texts_a), ya)
    print(as_written - mended.score(words.transform(texts_b), yb))
"""
    (tmp_path / "a.py").write_text(PRELUDE + script.replace("0.7", "0.7, random_state=0"))
    done = watch(tmp_path, "--report", "report.json", "a.py")
    [finding] = json.loads((tmp_path / "report.json").read_text())["findings"]
    assert finding["effect"]["gap"] == pytest.approx(float(done.stdout)) != 0


def shown_under(cells):
    NotebookClient(cells).execute()
    return [
        "".join(out.get("data", {}).get("text/plain", "") for out in cell.outputs)
        for cell in cells.cells[1:]
    ]


def test_in_an_open_notebook_a_note_appears_once_and_a_leak_under_each_score():
    again = STEPS[-2].replace("%%time\n", "").replace("NB()", "NB(alpha=0.1)") + "\n" + STEPS[-1]
    drawn, draw = "import numpy as np\nnp.random.seed(5)", "np.random.randint(1000)"
    shown = shown_under(notebook(PRELUDE, "%load_ext spamlab", drawn, *STEPS, again, draw))
    assert [text.count("[fitted-before-split]") for text in shown] == [0] * 7 + [1, 0, 0]
    assert [text.count("LEAK  cell 5") for text in shown] == [0] * 7 + [1, 1, 0]
    assert shown[9] == "867"


def test_in_an_open_notebook_a_training_score_is_not_accused_if_a_test_score_follows():
    fit = "model = spamlab.Classifier().fit(a.text, a.label)"
    scores = [f"model.score({side}.text, {side}.label)" for side in "ab"]
    split, by_hand = "a, b = spamlab.train_test_split(mail)", "a, b = a[:300], b[:100]"
    cells = ["%load_ext spamlab\n" + PRELUDE, split, fit, scores[0], by_hand, fit, *scores]
    shown = shown_under(notebook(*cells, "a = a[:200]", fit, scores[0]))
    assert ["LEAKED" in text for text in shown] == [False] * 10 + [True]
    assert "on training mail" in shown[3] and "on training mail" in shown[6]
    assert "HELD OUT" in shown[7]


def test_a_review_marks_each_file_and_leaves_the_learners_folder_alone(tmp_path, mail):
    work = tmp_path / "class"
    for folder in ("data", "class/ann/.ipynb_checkpoints", "class/bo"):
        (tmp_path / folder).mkdir(parents=True)
    mail.to_csv(tmp_path / "data/Spam.csv")
    colab = "from google.colab import drive\ndrive.mount('/content')\n!touch ../../ran\n%pip list"
    read = "mail = pd.read_csv('/content/My Drive/spam.csv')\nmail.to_csv('copy.csv')\ninput()"
    for name in ("ann/spam.ipynb", "ann/.ipynb_checkpoints/spam.ipynb"):
        nbformat.write(notebook(PRELUDE, colab, read, "1 / 0", *STEPS), work / name)
    (work / "bo/crashes.py").write_text("import os\nos.abort()")
    (work / "bo/=damaged<b>.ipynb").write_text("{")
    before = sorted(work.rglob("*"))
    done = watch(tmp_path, "--review", "out", "class/ann", "--data", "data", "class/bo")
    assert done.returncode == 0 and "no sandbox" in done.stderr
    rows = pd.read_csv(tmp_path / "out/summary.csv", index_col="file")
    assert rows.status.tolist() == ["leaked", "unchecked", "unchecked"]
    ann, damaged, crashed = rows.itertuples()
    assert ann.claimed > ann.redone and ann.cause.startswith("cell 6: A copy")
    assert ann.failed == "cell 4: ZeroDivisionError: division by zero"
    assert "not a Jupyter notebook" in damaged.failed and "crashed" in crashed.failed
    pages = [(tmp_path / f"out/{name}.html").read_text() for name in rows.index]
    assert "from spamlab import train_test_split" in pages[0] and "<b>" not in pages[1]
    assert sorted(work.rglob("*")) == before


def test_a_review_does_not_call_a_file_held_out_if_it_ran_out_of_time(tmp_path):
    honest = [
        "train, test = spamlab.train_test_split(mail)",
        "words = TfidfVectorizer().fit(train.text)",
        "model = MultinomialNB().fit(words.transform(train.text), train.label)",
        "model.score(words.transform(test.text), test.label)",
    ]
    script = "\n".join([PRELUDE, *honest])
    (tmp_path / "ends.py").write_text(script)
    (tmp_path / "waits.py").write_text(script + "\nimport time\ntime.sleep(999)")
    assert watch(tmp_path, "--review", "out", "--time-limit", "20", ".").returncode == 0
    summary = pd.read_csv(tmp_path / "out/summary.csv")
    assert summary.status.tolist() == ["held-out", "unchecked"]
    assert summary.claimed[0] == summary.claimed[1]


def test_a_review_stops_a_file_that_hangs_and_will_not_be_interrupted(tmp_path):
    stubborn = "import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\nwhile True: pass"
    (tmp_path / "=hangs.py").write_text(stubborn)
    assert watch(tmp_path, "--review", "out", "--time-limit", "3", ".").returncode == 0
    [row] = pd.read_csv(tmp_path / "out/summary.csv").itertuples()
    assert (row.file, row.status, row.failed) == ("'=hangs.py", "unchecked", "It ran out of time.")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["a.py", "bad.ipynb", "--report", "r.json"], "--review"),
        (["--review", ".", "a.py"], "is not an earlier review"),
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
    assert done.returncode == 7 and "UNCHECKED" in done.stderr
