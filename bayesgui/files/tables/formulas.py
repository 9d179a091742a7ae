"""Keeps text from becoming a spreadsheet formula, or losing its outer spaces, by an apostrophe that import removes."""

import re

_RISKY_START = re.compile(r"'*(?:[=@\s]|[+-](?![\d.]*$))")


def _needs_guard(text: str) -> bool:
    return bool(_RISKY_START.match(text)) or text[-1:].isspace()


def guarded(text: str) -> str:
    return "'" + text if _needs_guard(text) else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _needs_guard(cell[1:]) else cell.strip()
