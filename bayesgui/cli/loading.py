"""From a command's SCENARIO and its options to a result."""

import argparse
import os
from pathlib import Path
from typing import Any

from bayesgui.files import scenario_file
from bayesgui.files.examples import example_meant
from bayesgui.model.base import Result, Scenario
from bayesgui.model.errors import InputError, located
from bayesgui.model.hypotheses.source_edits import settle_repeats
from bayesgui.model.hypotheses.types import HypothesesScenario
from bayesgui.model.hypotheses.validation import UnsettledRepeats
from bayesgui.model.kinds import infer
from bayesgui.model.timeline import add_rows
from bayesgui.text.kinds import narrate
from bayesgui.translation import _

Commands = argparse._SubParsersAction


def add_scenario_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scenario", metavar="SCENARIO", help=_("a .bayes file or the name of an example"))
    parser.add_argument("--evidence", metavar="TABLE", type=Path, help=_("append a table's rows to the timeline"))
    parser.add_argument(
        "--repeats",
        choices=["once", "each"],
        help=_("for sources with no setting: once (one story, the latest counts) or each (fresh observations)"),
    )


def load_scenario(name_or_path: str) -> Scenario:
    if example := example_meant(name_or_path):
        return example.load()
    if not os.path.lexists(name_or_path):
        wording = _("“{name}” is neither a file nor an example. “bayesgui examples” lists the examples.")
        raise InputError(wording.format(name=name_or_path))
    return scenario_file.load(Path(name_or_path))


def load_result(options: argparse.Namespace) -> Result[Any]:
    scenario = load_scenario(options.scenario)
    if options.evidence:
        from bayesgui.files.tables.evidence import import_evidence

        scenario = add_rows(scenario, import_evidence(options.evidence, scenario))
    with located(options.scenario):
        if options.repeats and isinstance(scenario, HypothesesScenario):
            unset = [source.name for source in scenario.sources if not source.repeats]
            scenario = settle_repeats(scenario, unset, options.repeats)
        try:
            result = infer(scenario)
        except UnsettledRepeats as question:
            if not options.repeats:
                raise
            assert isinstance(scenario, HypothesesScenario)
            result = infer(settle_repeats(scenario, question.sources, options.repeats))
        if result.contradiction:
            raise InputError(narrate(result).contradiction())
    return result
