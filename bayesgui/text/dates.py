"""Dates as people write them."""

from datetime import datetime

from bayesgui.model.errors import InputError
from bayesgui.translation import _


def parse_time(text: str) -> str:
    """The ISO spelling of a date or date-time."""
    try:
        datetime.fromisoformat(text.strip())
    except ValueError:
        raise InputError(_("“{text}” is not a date. Write it like 2026-03-14.").format(text=text)) from None
    return text.strip().replace(" ", "T")
