"""Each thing that a script can be seen to do, with its code and its wording."""

from dataclasses import dataclass

AFTER_THE_SPLIT = "Split the texts first, and then fit each step on the training mail only."
KEEP_FAMILIES = "Split the texts with spamlab.train_test_split or spamlab.SeparatedKFold."
CHOOSE_ON_TRAINING = (
    "Choose by cross-validation on the training mail, and score only your choice on the test mail."
)
USE_TEST_MAIL = "Set test mail aside before you fit the model, and report the score on that."
LEAVE_OUT_LABELS = "Give the model only what is known when a new message arrives."


@dataclass(frozen=True)
class Cause:
    code: str
    # A "note" that is `measured` becomes a "leak" if it adds more than the margin of error.
    kind: str
    # It has a slot for each of a finding's facts.
    message: str
    why: str
    # Given where no code can be written.
    advice: str
    is_measured: bool = True


SCORED_ON_TRAINING = Cause(
    "scored-on-training",
    "leak",
    "{model} was trained on {seen:,} of the {messages} that it is tested on.",
    "A model can remember mail that it has seen, so this score says nothing about new mail.",
    USE_TEST_MAIL,
)
TRAINING_SCORE_BESIDE_TEST = Cause(
    "scored-on-training",
    "note",
    "{model} is scored on its training mail.",
    "That is harmless, as long as you report the score on the test mail.",
    USE_TEST_MAIL,
    is_measured=False,
)
COPIES = Cause(
    "copies-across-split",
    "note",
    "A copy or near copy is in training for {copies:,} of the {messages}{apart}.",
    "The model has almost seen those messages, so they are easier than new mail.",
    KEEP_FAMILIES,
)
RELATIVES = Cause(
    "relatives-across-split",
    "risk",
    "{relatives:,} of the {messages} have a copy or an altered version in training.",
    "Those messages are easier than mail from a new sender or campaign.",
    KEEP_FAMILIES,
)
RESAMPLED = Cause(
    "resampled-before-split",
    "leak",
    "{step} saw the test messages.",
    "Resampling copies, mixes or picks messages by their labels, so it is only for training mail.",
    AFTER_THE_SPLIT,
)
UNDERSAMPLED = Cause(
    "resampled-before-split",
    "note",
    "{step} dropped messages at random, so the test mail has another mix of labels than new mail.",
    "Precision and accuracy depend on that mix.",
    AFTER_THE_SPLIT,
    is_measured=False,
)
RESAMPLED_BEFORE_TUNING = Cause(
    "resampled-before-split",
    "note",
    "{step} ran before {search} made its folds.",
    "That does not inflate your test score. But the folds' own scores are too high.",
    "Put the resampler and the model in one of imbalanced-learn's pipelines.",
    is_measured=False,
)
LABELS_USED = Cause(
    "labels-used-before-split",
    "leak",
    "{step} learned from the test messages' labels.",
    "It was shown the answers to the test.",
    AFTER_THE_SPLIT,
)
LABEL_IN_FEATURES = Cause(
    "labels-used-before-split",
    "leak",
    "One of the features is the label itself.",
    "This is target leakage: new mail arrives without its label.",
    LEAVE_OUT_LABELS,
    is_measured=False,
)
LABEL_IN_TEXT = Cause(
    "labels-used-before-split",
    "leak",
    "The texts hold their own labels: {description}.",
    "This is target leakage: new mail arrives without its label.",
    LEAVE_OUT_LABELS,
)
MARKERS = Cause(
    "shortcut-word",
    "risk",
    "A marker gives the label away: {description}.",
    "If new mail arrives without it, this is target leakage.",
    "Remove the marker from the texts before you split them.",
)
FITTED_EARLY = Cause(
    "fitted-before-split",
    "note",
    "{step} was fitted on the test messages too.",
    "So the test mail helped to choose the features, as new mail cannot.",
    AFTER_THE_SPLIT,
)
FITTED_AGAIN = Cause(
    "fitted-before-split",
    "note",
    "{step} was fitted afresh on the test messages, where it should only transform them.",
    "The columns then mean other things than in training.",
    "Call transform on the test mail, not fit_transform.",
)
TEST_REUSED = Cause(
    "test-reused",
    "risk",
    "The best of {models:,} models was picked on the same test messages.",
    "The best of many scores is partly luck.",
    CHOOSE_ON_TRAINING,
    # It comes with its effect, and no step is mended for it.
    is_measured=False,
)
TUNED_ON_TEST = Cause(
    "test-reused",
    "risk",
    "{search} was given messages that a model is later tested on.",
    "If that model has the search's settings, they were chosen with its test labels in view.",
    CHOOSE_ON_TRAINING,
    is_measured=False,
)


def several(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + "s" * (count != 1)
