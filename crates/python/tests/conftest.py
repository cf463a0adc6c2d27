import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import spamlab


@pytest.fixture(scope="session")
def root():
    return Path(__file__).resolve().parents[3]


@pytest.fixture
def mail():
    return spamlab.read("builtin")


@pytest.fixture
def pipeline():
    return make_pipeline(TfidfVectorizer(), LinearSVC(random_state=0))


@pytest.fixture(scope="session")
def command():
    """Runs the binary that SPAMLAB names, or else the package's own command, with --json."""
    start = (
        [os.environ["SPAMLAB"]] if "SPAMLAB" in os.environ else [sys.executable, "-m", "spamlab"]
    )

    def run(*arguments, status=0):
        done = subprocess.run([*start, *map(str, arguments), "--json"], capture_output=True)
        assert done.returncode == status, done.stderr.decode()
        return json.loads(done.stdout)

    return run
