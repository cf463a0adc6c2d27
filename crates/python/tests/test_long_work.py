import _thread
import os
import signal
import subprocess
import sys
import threading

import pytest

import spamlab
from spamlab import _feedback


def when_work_is_under_way(monkeypatch, action):
    """The progress line is drawn only from inside a call, so this needs no clock."""
    waiting = [action]

    def show(self, task, done, steps):
        if task and waiting:
            waiting.pop()()

    monkeypatch.setattr(_feedback.Bar, "show", show)


def test_ctrl_c_from_another_thread_stops_the_work(monkeypatch, capfd):
    # A process that a shell started in the background ignores Ctrl-C.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # That thread can run only if the interpreter is released.
    when_work_is_under_way(monkeypatch, threading.Timer(0.01, _thread.interrupt_main).start)
    with pytest.raises(KeyboardInterrupt):
        spamlab.leaks("linear")
    assert spamlab.evaluate("majority", "builtin").messages == 120
    assert capfd.readouterr().err == ""


def test_progress_is_drawn_in_a_notebook_and_then_cleared(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "ipykernel", None)
    monkeypatch.setattr(_feedback, "QUIET_SECONDS", 0)
    spamlab.leaks("linear", only="near-copies")
    lines = [line for line in capsys.readouterr().err.split("\r") if line]
    assert lines[0].startswith("spamlab, ") and lines[-1].isspace()


def test_a_forked_process_can_still_work():
    script = """if True:
        import multiprocessing, spamlab
        texts = spamlab.read("builtin").text
        groups = spamlab.groups(texts)
        with multiprocessing.get_context("fork").Pool(1) as pool:
            assert pool.apply(spamlab.groups, [texts]).equals(groups)
    """
    assert subprocess.run([sys.executable, "-c", script], timeout=300).returncode == 0


def test_the_command_starts_without_scikit_learn_and_keeps_its_exit_status():
    done = subprocess.run(
        [sys.executable, "-m", "spamlab", "audit", "--train", "builtin", "--test", "builtin"],
        env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 3
    assert "spamlab._native" in done.stderr and "sklearn" not in done.stderr
