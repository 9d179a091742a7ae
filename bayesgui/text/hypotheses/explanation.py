"""What a conclusion hangs on and what to do about it, in words and as JSON."""

import math
from typing import Any

import numpy as np

from bayesgui.model.base import Floats
from bayesgui.model.hypotheses.decision import Decision, Payoffs
from bayesgui.model.hypotheses.inference import HypothesesResult
from bayesgui.model.hypotheses.logs import first_best
from bayesgui.model.hypotheses.sensitivity import Sensitivity
from bayesgui.model.hypotheses.types import HypothesesScenario
from bayesgui.model.hypotheses.validation import source_name
from bayesgui.text import numbers
from bayesgui.text.blocks import Block, Grid, Heading, Paragraph
from bayesgui.text.hypotheses import rows
from bayesgui.translation import _

MOST_LISTED = 20


def source_names(sensitivity: Sensitivity) -> list[str]:
    scenario, source = sensitivity.result.scenario, sensitivity.ledger.columns.source
    numbered, first_rows = np.unique(source, return_index=True)
    unlisted = first_rows[numbered >= len(scenario.sources)]
    return [*scenario.source_names.names, *(source_name(scenario, index) for index in unlisted)]


def belief_without(posterior: Floats, hypothesis: int) -> str:
    value = float(posterior[hypothesis])
    return _("contradiction") if math.isnan(value) else numbers.inexact_chance(value)


def tipping_phrase(point: float, present: float) -> str:
    if math.isnan(point):
        return _("holds at any reliability")
    if math.isclose(point, present, abs_tol=1e-9):
        return _("already level")
    wording = _("tips below {point}") if point < present else _("tips above {point}")
    return wording.format(point=shown_threshold(point))


def shown_threshold(point: float) -> str:
    return numbers.chance(point) if 0 < point < 1 else "≈" + numbers.percent(point)


def weakest_point(sensitivity: Sensitivity) -> str:
    """The conclusion, and the report whose reliability needs to change least to overturn it."""
    scenario, present = sensitivity.result.scenario, sensitivity.ledger.reliability
    name, points = scenario.hypotheses[sensitivity.leader].name, sensitivity.tipping_points
    if np.isnan(points).all():
        changed = overturning(sensitivity, sensitivity.without_rows)
        if len(changed):
            return _("“{name}” leads only thanks to step {step}, {row}").format(
                name=name, step=changed[0] + 1, row=rows.short_name(scenario, changed[0])
            )
        return _("“{name}” still leads without any one row").format(name=name)
    index = int(np.nanargmin(np.abs(points - present)))
    if math.isclose(points[index], present[index], abs_tol=1e-9):
        return _("“{name}” is only level with a rival, so any change could tip it").format(name=name)
    wording = (
        _("“{name}” holds unless {source} is less than {point} reliable")
        if points[index] < present[index]
        else _("“{name}” holds unless {source} is more than {point} reliable")
    )
    source = source_name(scenario, index) or _("the report at step {step}").format(step=index + 1)
    return wording.format(name=name, source=source, point=shown_threshold(points[index]))


def overturning(sensitivity: Sensitivity, posteriors: Floats) -> Any:
    return np.flatnonzero(posteriors.max(axis=0) > posteriors[sensitivity.leader] + 1e-12)


def hanging_blocks(sensitivity: Sensitivity) -> list[Block]:
    scenario, leader = sensitivity.result.scenario, sensitivity.leader
    header = _("“{name}” without it").format(name=scenario.hypotheses[leader].name)

    def without(posterior: Floats) -> list[str]:
        leads = "" if np.isnan(posterior[0]) else scenario.hypotheses[first_best(posterior, 1e-12)].name
        return [leads, belief_without(posterior, leader)]

    def tipping(index: int) -> str:
        point, present = sensitivity.tipping_points[index], sensitivity.ledger.reliability[index]
        return tipping_phrase(point, present) if sensitivity.adjustable[index] else ""

    blocks: list[Block] = [Heading(_("What it hangs on")), Paragraph(weakest_point(sensitivity))]
    ranked = sensitivity.ranked(sensitivity.without_rows)
    lines = [
        [f"{at + 1} {rows.short_name(scenario, at)}", tipping(at), *without(sensitivity.without_rows[:, at])]
        for at in ranked[:MOST_LISTED]
    ]
    blocks += [
        Grid([_("Step"), _("Its reliability"), _("Leader without it"), header], lines, 3),
        *left_out(len(ranked)),
    ]
    if len(sensitivity.sources):
        ranked, names = sensitivity.ranked(sensitivity.without_sources), source_names(sensitivity)
        lines = [[names[at], *without(sensitivity.without_sources[:, at])] for at in ranked[:MOST_LISTED]]
        blocks.append(Paragraph(_("Leaving out a source also leaves out everyone who heard from it.")))
        blocks += [Grid([_("Source"), _("Leader without it"), header], lines, 2), *left_out(len(ranked))]
    return blocks


def left_out(count: int) -> list[Block]:
    wording = _("The {shown} that matter most are listed, and {count:,} more are left out.")
    return [Paragraph(wording.format(shown=MOST_LISTED, count=count - MOST_LISTED))] if count > MOST_LISTED else []


def advice(scenario: HypothesesScenario, decision: Decision) -> str:
    action = scenario.actions[decision.best].name
    if decision.test_to_run is None:
        payoff = numbers.number(decision.expected_payoffs[decision.best])
        return _("“{action}” is best, with an expected payoff of {payoff}").format(action=action, payoff=payoff)
    test = scenario.tests[decision.test_to_run]
    gain = numbers.number(decision.value_of_tests[decision.test_to_run] - test.cost)
    return _("Run “{test}” first: it is worth {gain} beyond its cost. Without it, “{action}” is best").format(
        test=test.name, gain=gain, action=action
    )


def decision_blocks(result: HypothesesResult, step: int) -> list[Block]:
    scenario = result.scenario
    decision = Payoffs(scenario).decide(result.posterior[:, step])
    payoffs = [
        [action.name, numbers.number(payoff)]
        for action, payoff in zip(scenario.actions, decision.expected_payoffs, strict=True)
    ]
    values = [[_("Perfect information"), numbers.number(decision.value_of_perfect_information), "", ""]]
    for at, value in decision.value_of_tests.items():
        test = scenario.tests[at]
        values.append([test.name, *map(numbers.number, (value, test.cost, value - test.cost))])
    header = [_("Knowing more"), _("Worth"), _("Cost"), _("Worth less cost")]
    columns = len(header) if decision.value_of_tests else 2
    return [
        Heading(_("Decision")),
        Paragraph(advice(scenario, decision)),
        Grid([_("Action"), _("Expected payoff")], payoffs, strong_row=decision.best),
        Grid(header[:columns], [line[:columns] for line in values]),
    ]


def explanation_blocks(result: HypothesesResult, step: int) -> list[Block]:
    hanging = hanging_blocks(Sensitivity(result, step)) if step else []
    return hanging + (decision_blocks(result, step) if result.scenario.actions else [])


def explanation_json(result: HypothesesResult) -> dict[str, Any]:
    def posteriors(columns: Floats) -> list[list[float] | None]:
        return [None if math.isnan(column[0]) else column for column in columns.T.tolist()]

    scenario, sensitivity = result.scenario, Sensitivity(result, result.last)
    evidence = zip(posteriors(sensitivity.without_rows), sensitivity.tipping_points.tolist(), strict=True)
    sources = zip(source_names(sensitivity), posteriors(sensitivity.without_sources), strict=True)
    explanation: dict[str, Any] = {
        "evidence": [
            {"without": rest, "tipping_point": None if math.isnan(point) else point} for rest, point in evidence
        ],
        "sources": {name: {"without": rest} for name, rest in sources},
    }
    if scenario.actions:
        decision = Payoffs(scenario).decide(result.posterior[:, -1])
        explanation["decision"] = {
            "expected_payoffs": decision.expected_payoffs.tolist(),
            "best": scenario.actions[decision.best].name,
            "value_of_perfect_information": decision.value_of_perfect_information,
            "value_of_tests": {scenario.tests[at].name: value for at, value in decision.value_of_tests.items()},
        }
    return explanation
