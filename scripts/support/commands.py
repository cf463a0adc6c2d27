"""Finds and runs spamlab and its peers."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path
from typing import Any

SCRIPTS = Path(__file__).resolve().parent.parent
PEERS = SCRIPTS / "peers"
SPAMLAB = os.environ.get("SPAMLAB", str(SCRIPTS.parent / "target/release/spamlab"))

Json = dict[str, Any]


def run(*command: object) -> str:
    """The command's output. If it fails, so does the script, with the command's own message."""
    words = [str(word) for word in command]
    try:
        done = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    except FileNotFoundError:
        advice = ". Run cargo build --release, or set SPAMLAB" if words[0] == SPAMLAB else ""
        sys.exit(f"{words[0]} was not found{advice}")
    if done.returncode != 0:
        reason = done.stderr.decode(errors="replace")
        sys.exit(f"{shlex.join(words)} ended with status {done.returncode}:\n{reason}")
    return done.stdout.decode()


def spamlab_json(*arguments: object) -> Json:
    result: Json = json.loads(run(SPAMLAB, *arguments, "--json"))
    return result
