"""The workshop's notebooks and the manual's examples."""

import re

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


def test_the_solutions_pass_and_tell_the_story(folder):
    said = outcomes(nbformat.read(folder / "solutions.ipynb", 4), folder)
    assert [line[:6] for line in said] == ["Right."] * 6
    figures = map(float, re.findall(r"([\d.]+)%", "".join(said)))
    training, random, caught, caught_with_copies, flattering, honest = figures
    assert training == 100 and random > 95
    assert caught_with_copies > caught + 3 and flattering > honest + 3
    assert int(re.search(r"still leak: (\d+)", said[4])[1]) > 0


def test_each_check_refuses_a_wrong_answer(folder):
    notebook, cells = nbformat.read(folder / "solutions.ipynb", 4), []
    for cell in notebook.cells:
        if cell.id in WRONG_ANSWERS:
            wrong = cell.source.replace(*WRONG_ANSWERS[cell.id])
            cells.append(nbformat.v4.new_code_cell(wrong, id=f"{cell.id}-wrong"))
        cells.append(cell)
    notebook.cells = cells
    assert [line[:6] for line in outcomes(notebook, folder)] == ["Not ye", "Right."] * 6


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manuals_examples_run_and_give_the_figures_in_their_comments(
    root, page, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    code = "".join(re.findall(r"(?s)```python\n(.*?)```", (root / page).read_text()))
    exec(code, {})
    promised = re.findall(r"# (0\.\d+)", code)
    printed = [f"{float(one):.3f}" for one in re.findall(r"(?m)^0\.\d+$", capsys.readouterr().out)]
    assert promised and printed == promised
