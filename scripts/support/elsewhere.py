"""What a score from one corpus is worth on the others."""

from pathlib import Path

from support.commands import Json, spamlab_json
from support.markdown import print_table


def balanced(report: Json) -> str:
    return f"{report['balanced_accuracy']:.1%}"


def print_elsewhere(corpora: dict[str, Path]) -> None:
    """Balanced accuracy, since each corpus has its own share of spam."""

    def cell(train: Path, test: Path) -> str:
        evaluate = ["evaluate", "--classifier", "linear"]
        if train == test:
            return f"**{balanced(spamlab_json(*evaluate, train))}**"
        return balanced(spamlab_json(*evaluate, "--train", train, "--test", test, "--drop-leaks"))

    rows = (
        [name, *(cell(train, test) for test in corpora.values())] for name, train in corpora.items()
    )
    print_table("On another corpus", ["Trained on", *corpora], rows)
