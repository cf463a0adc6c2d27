"""Each thing that a script can be seen to do, with its code and its wording."""

from enum import Enum

ONE_PIPELINE = (
    "Put every step in one pipeline that takes the texts, and score it with "
    "cv=spamlab.SeparatedKFold(5)."
)
CHOOSE_ON_TRAINING = (
    "Choose by cross-validation on the training mail, and score only your choice on the test mail."
)


class Cause(Enum):
    """`message` has a slot for each of a finding's facts."""

    SCORED_ON_TRAINING = (
        "scored-on-training",
        "leak",
        "{model} was trained on {share} {messages} that it is tested on.",
        "A model can remember mail that it has seen, so this score says nothing about new mail.",
    )
    TRAINING_SCORE_BESIDE_TEST = (
        "scored-on-training",
        "note",
        "{model} is scored on its training mail, and on other mail too.",
        "That is harmless, as long as you report the score on the other mail.",
    )
    COPIES = (
        "copies-across-split",
        "leak",
        "A copy or near copy is in training for {copies:,} of the {messages}.",
        "The model has almost seen those messages, so they are easier than new mail.",
    )
    RESAMPLED = (
        "resampled-before-split",
        "leak",
        "{step} saw the test messages{when}.",
        "Resampling copies, mixes or picks messages by their labels. Do it only to the mail that a "
        "model is fitted on, after every split.",
    )
    UNDERSAMPLED = (
        "resampled-before-split",
        "note",
        "{step} dropped messages at random, from the test mail too.",
        "That leaks nothing. But real mail has another mix of labels, and so another precision and "
        "accuracy.",
    )
    RESAMPLED_BEFORE_TUNING = (
        "resampled-before-split",
        "note",
        "{step} ran before {search} made its folds.",
        "That is harmless to your test score. But the search's own best_score_ is too high, and it "
        "may choose badly.",
    )
    LABELS_USED = (
        "labels-used-before-split",
        "leak",
        "{step} learned from the test messages' labels{when}.",
        "It was shown the answers to the test. Fit it after the split, on the training mail only.",
    )
    FITTED_EARLY = (
        "fitted-before-split",
        "note",
        "{step} saw the test messages, but not their labels.",
        "That is almost always harmless.",
    )
    FITTED_AGAIN = (
        "fitted-before-split",
        "note",
        "{step} was fitted afresh on the test messages.",
        "That leaks nothing, but the columns now mean other things than in training. Call "
        "transform on the test mail, not fit_transform.",
    )
    TEST_REUSED = (
        "test-reused",
        "risk",
        "{models:,} models were scored on the same test messages.",
        "The best of many scores is partly luck, so it is a little too high.",
    )
    TUNED_ON_TEST = (
        "test-reused",
        "risk",
        "{search} was given messages that a model is later tested on.",
        "If that model has the search's settings, they were chosen with its test labels in view, "
        "and its score is a little too high.",
    )

    def __init__(self, code: str, kind: str, message: str, why: str) -> None:
        self.code, self.kind, self.message, self.why = code, kind, message, why

    def fix(self, mended: str | None) -> str:
        """`mended` is code that scores the same steps in the right order, which mends no risk."""
        return CHOOSE_ON_TRAINING if self.kind == "risk" else mended or ONE_PIPELINE


def several(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + "s" * (count != 1)
