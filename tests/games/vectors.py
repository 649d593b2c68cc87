"""Expected values that a separate, plain implementation worked out from the rules."""

import json
from pathlib import Path

import pytest


def cases(test_file, kind):
    """Parametrise a test over one kind of case in the `vectors.json` beside it."""
    found = json.loads(Path(test_file).with_name("vectors.json").read_text(encoding="utf-8"))[kind]
    ids = [case.get("name") or f"{case['rules']} {case['after']}"[:80] for case in found]
    return pytest.mark.parametrize("case", found, ids=ids)


def names(state, cells):
    return sorted(state.grid.name(cell) for cell in cells)


def ending(state):
    outcome = state.outcome
    return outcome and [outcome.winner, list(outcome.scores), outcome.reason]
