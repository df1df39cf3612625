"""Writes reference.json: answers, with what scikit-learn and SciPy make of them."""

import json
from pathlib import Path

import numpy as np
import scipy  # type: ignore[import-untyped]
import sklearn  # type: ignore[import-untyped]
from scipy import special, stats
from sklearn import metrics

draw = np.random.default_rng(1)
# Classes of unequal size. The fourth is never the answer, and the fifth is never true.
targets = draw.choice(5, size=150, p=[0.5, 0.25, 0.15, 0.1, 0])
logits = np.round(4 * (draw.normal(size=(150, 5)) + 1.5 * np.eye(5)[targets])) / 4
logits[:, 3] -= 9
answers, labels = logits.argmax(axis=1), range(5)
precision, recall, f1, support = metrics.precision_recall_fscore_support(
    targets, answers, labels=labels, zero_division=0
)
leads = np.array([3, -1, 4, 0, 2, 5, -2, 1, 1, 6, -3, 2])
reference = {
    "made_by": f"scikit-learn {sklearn.__version__}, SciPy {scipy.__version__}",
    "logits": logits.tolist(),
    "targets": targets.tolist(),
    "accuracy": metrics.accuracy_score(targets, answers),
    "loss": metrics.log_loss(targets, special.softmax(logits, axis=1), labels=labels),
    "precision": precision.tolist(),
    "recall": recall.tolist(),
    "f1": f1.tolist(),
    "support": [int(n) for n in support],
    "confusion": metrics.confusion_matrix(targets, answers, labels=labels).tolist(),
    "leads": leads.tolist(),
    "p": stats.permutation_test((leads,), np.sum, permutation_type="samples").pvalue,
    "jeffreys": stats.beta.ppf([0.025, 0.975], 16.5, 4.5).tolist(),
}
Path(__file__).with_suffix(".json").write_text(json.dumps(reference) + "\n")
