"""The workshop's notebooks and the manual's examples."""

import re
import sys
from types import SimpleNamespace

import nbformat
import pytest
from nbclient import NotebookClient

WRONG_ANSWERS = {
    "answer-1": ("model.score(mail.text, mail.label)", "0.9"),
    "answer-2": ("cv=folds)", "cv=3)"),
    "answer-3": ("train_test_split(balanced", "train_test_split(mail"),
    "answer-4": ("spamlab.audit(train, test)", "spamlab.audit(test, train)"),
    "answer-5": ('== "spam"', '== "ham"'),
    "answer-6": ("spamlab.SeparatedKFold(5)", "folds"),
}
# Other ways to the same end, each in place of some lines of the solution.
OTHER_ANSWERS = {
    "answer-1": [
        ("= model.score(mail.text, mail.label)", "= 100 * model.score(mail.text, mail.label)")
    ],
    "answer-2": [("cv=folds)", "cv=folds).mean()")],
    "answer-3": [
        (
            "balanced = pd.concat([mail, spam])",
            "from imblearn.over_sampling import RandomOverSampler\n"
            "balanced, _ = RandomOverSampler().fit_resample(mail[['text', 'label']], mail.label)",
        )
    ],
    "answer-4": [
        (
            '(audit.rows.leaked & (audit.rows.label == "spam")).sum()',
            "len(audit.rows[audit.rows.label == 'spam'][audit.rows.leaked])",
        )
    ],
    "answer-5": [("train_test_split(mail,", "train_test_split(mail[['text', 'label']],")],
    "answer-6": [
        ("mended = make_pipeline(", "import imblearn\nmended = imblearn.pipeline.make_pipeline("),
        ('LinearSVC(class_weight="balanced")', "RandomOverSampler(), LinearSVC()"),
        (
            "spamlab.SeparatedKFold(5)",
            "__import__('sklearn').model_selection.StratifiedGroupKFold(5)",
        ),
        ("cv=separated_folds", "cv=separated_folds, groups=spamlab.groups(mail.text)"),
    ],
}


@pytest.fixture
def folder(root):
    return root / "crates/python/workshop"


def outcomes(notebook, folder):
    """What each exercise's check prints."""
    NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute()
    answers = [cell for cell in notebook.cells if cell.id.startswith("answer")]
    return [
        "".join(out.text for out in cell.outputs if out.get("name") == "stdout") for cell in answers
    ]


def test_the_blank_notebook_runs_and_passes_nothing(folder):
    said = outcomes(nbformat.read(folder / "workshop.ipynb", 4), folder)
    assert said == ["Not yet: fill in each ... and run it again.\n"] * 6


def test_in_colab_the_first_cell_asks_for_both_files_and_installs(folder, tmp_path, monkeypatch):
    uploads, commands = iter(["spamlab-9-any.whl", "checks.py"]), []
    files = SimpleNamespace(upload=lambda: (tmp_path / next(uploads)).touch())
    monkeypatch.setitem(sys.modules, "google.colab", SimpleNamespace(files=files))
    monkeypatch.setattr("subprocess.run", lambda command, check: commands.append(command))
    monkeypatch.chdir(tmp_path)
    exec(nbformat.read(folder / "workshop.ipynb", 4).cells[1].source, {})
    assert [" ".join(map(str, one[1:])) for one in commands] == ["-m pip install spamlab-9-any.whl"]
    assert (tmp_path / "checks.py").exists()


def test_the_solutions_pass_and_tell_the_story(folder):
    notebook = nbformat.read(folder / "solutions.ipynb", 4)
    said = outcomes(notebook, folder)
    accused = (cell.id for cell in notebook.cells if "[copies-across-split]" in str(cell))
    assert next(accused) == "watched" and "with the fix" in str(notebook.cells)
    assert "HELD OUT" in str(notebook.cells[-1]) and "checks.py" not in str(notebook.cells[2:])
    assert [line[:6] for line in said] == ["Right."] * 6
    figures = map(float, re.findall(r"([\d.]+)%", "".join(said)))
    training, random, caught, caught_with_copies, flattering, honest = figures
    assert training == 100 and random > 95
    assert caught_with_copies > caught + 3 and flattering > honest + 3
    assert int(re.search(r"still leak: (\d+)", said[4])[1]) > 0


def test_each_check_judges_what_an_answer_does(folder):
    notebook, cells = nbformat.read(folder / "solutions.ipynb", 4), []
    for cell in notebook.cells:
        if cell.id in WRONG_ANSWERS:
            wrong, other = cell.source.replace(*WRONG_ANSWERS[cell.id]), cell.source
            for old, new in OTHER_ANSWERS[cell.id]:
                assert old in other
                other = other.replace(old, new)
            cells.append(nbformat.v4.new_code_cell(wrong, id=f"{cell.id}-wrong"))
            cells.append(nbformat.v4.new_code_cell(other, id=f"{cell.id}-other"))
        if cell.id != "watch":
            cells.append(cell)
    unbalanced = cells[-1].source.replace('class_weight="balanced"', "")
    notebook.cells = [*cells, nbformat.v4.new_code_cell(unbalanced, id="answer-unbalanced")]
    said = [line[:6] for line in outcomes(notebook, folder)]
    assert said == ["Not ye", "Right.", "Right."] * 6 + ["Not ye"]


def test_the_manuals_examples_run_and_give_the_figures_in_their_comments(
    root, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    code = "".join(re.findall(r"(?s)```python\n(.*?)```", (root / "docs/python.md").read_text()))
    exec(code, {})
    promised = re.findall(r"# (0\.\d+)", code)
    printed = [f"{float(one):.3f}" for one in re.findall(r"(?m)^0\.\d+$", capsys.readouterr().out)]
    assert promised and printed == promised
