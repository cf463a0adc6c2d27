"""What watching adds to a script's own run."""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from support.commands import PEERS
from support.markdown import print_table


def seconds(*arguments: object) -> tuple[float, float]:
    """Until the script's last line, and until the process ends."""
    began = time.time()
    done = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, text=True)
    if done.returncode not in (0, 3):
        sys.exit(done.stderr)
    return float(done.stdout.split()[-1]) - began, time.time() - began


def print_watching(enron: Path, runs: int) -> None:
    script = [PEERS / "usual_script.py", enron]
    rounds = [(*seconds(*script), *seconds("-m", "spamlab.watch", *script)) for _ in range(runs)]
    alone, _, watched, in_all = map(median, zip(*rounds, strict=True))
    header = ["Alone", "Watched", "Ratio", "With the checks, and both models redone"]
    row = [f"{alone:.2f} s", f"{watched:.2f} s", f"{watched / alone:.2f}", f"{in_all:.2f} s"]
    print_table("Watching a script", header, [row])
