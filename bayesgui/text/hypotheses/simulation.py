"""What many simulated runs show."""

import math

import numpy as np

from bayesgui.model.hypotheses.simulation import Runs
from bayesgui.text import numbers
from bayesgui.translation import _, ngettext


def typical_steps(runs: Runs, confidence: float) -> int | None:
    """The step by which half of the runs have reached this belief in the truth."""
    median = float(np.quantile(runs.steps_to_reach(confidence), 0.5, method="inverted_cdf"))
    return int(median) if math.isfinite(median) else None


def summary(runs: Runs, confidence: float) -> str:
    steps, level = typical_steps(runs, confidence), numbers.percent(confidence)
    if steps is None:
        reached = np.isfinite(runs.steps_to_reach(confidence))
        return _("Only {reached:,} of {runs:,} runs reach {level} belief in the truth by step {steps:,}").format(
            reached=reached.sum(), runs=len(reached), level=level, steps=runs.posterior.shape[2] - 1
        )
    return ngettext(
        "It typically takes {steps:,} observation to reach {level} belief in the truth",
        "It typically takes {steps:,} observations to reach {level} belief in the truth",
        steps,
    ).format(steps=steps, level=level)
