"""Numbers and dates as people type them. What could mean two things is refused, never guessed."""

import re
import unicodedata
from decimal import Decimal

from bayesgui.model.errors import InputError
from bayesgui.translation import _

_PLAIN = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,3})?", re.IGNORECASE)
_GROUPED = {mark: re.compile(rf"[+-]?[1-9]\d{{0,2}}(\{mark}\d{{3}})+") for mark in ",."}
_SPACED_GROUPS = re.compile(r"(?<=\d)[ '’](?=\d{3}(?!\d))")
_FRACTION = re.compile(r"(.+?)\s*(?:/|⁄| in | out of )\s*(.+)", re.IGNORECASE)
_CHINESE_FRACTION = re.compile(r"(.+?)\s*分之\s*(.+)")


def tidy(text: str) -> str:
    """Full-width digits and typographic signs made plain."""
    return unicodedata.normalize("NFKC", text).replace("−", "-").strip()


def parse_number(text: str, decimal_mark: str | None = None) -> float:
    """`decimal_mark` settles what 1,234 and 1.234 mean, where the caller knows."""
    typed = _SPACED_GROUPS.sub("", tidy(text))
    if "," in typed and "." in typed:
        decimal_mark = max(",.", key=typed.rfind)
    elif decimal_mark is None and typed.count(",") == 1 and _GROUPED[","].fullmatch(typed):
        raise InputError(
            _("“{text}” could mean {whole} or {decimal}. Write it as one of those.").format(
                text=text.strip(), whole=typed.replace(",", ""), decimal=typed.replace(",", ".")
            )
        )
    for group_mark, other in (",.", ".,"):
        whole, point, rest = typed.partition(other)
        if (decimal_mark == other or typed.count(group_mark) > 1) and _GROUPED[group_mark].fullmatch(whole):
            typed = whole.replace(group_mark, "") + point + rest
            break
    typed = typed.replace(",", ".")
    if not _PLAIN.fullmatch(typed):
        raise InputError(_("“{text}” is not a number.").format(text=text.strip()))
    return float(typed)


def parse_count(text: str, decimal_mark: str | None = None) -> int:
    value = parse_number(text, decimal_mark or ".")
    if value < 0 or not value.is_integer():
        raise InputError(_("“{text}” is not a whole number of 0 or more.").format(text=text.strip()))
    return int(value)


def _hundredth(value: float) -> float:
    # In decimal, so that 7.4% is the same float as 0.074.
    return float(Decimal(repr(value)) / 100)


def parse_amount(text: str, decimal_mark: str | None = None) -> float:
    """A number, a percentage or a fraction: 0.2, 20%, 1/5, 1 in 5."""
    typed = tidy(text)
    if typed.endswith("%"):
        return _hundredth(parse_number(typed[:-1], ","if "," in typed else decimal_mark))
    if found := _FRACTION.fullmatch(typed):
        part, whole = found.groups()
    elif found := _CHINESE_FRACTION.fullmatch(typed):
        whole, part = found.groups()
    else:
        return parse_number(typed, decimal_mark)
    numerator, denominator = (parse_number(side, decimal_mark or ".") for side in (part, whole))
    if denominator == 0:
        raise InputError(_("“{text}” divides by zero.").format(text=typed))
    return numerator / denominator


def parse_probability(text: str, decimal_mark: str | None = None) -> float:
    """A probability in a table, where a bare 80 is more likely a slip than a percentage."""
    typed = tidy(text)
    # No probability has thousands, so a bare comma is a decimal mark.
    bare = _PLAIN.fullmatch(typed.replace(",", "."))
    value = float(bare.group()) if bare else parse_amount(typed, decimal_mark)
    if bare and 1 < value <= 100:
        raise InputError(_("“{text}” is more than 1. For a percentage, write {text}%.").format(text=typed))
    if not 0 <= value <= 1:
        raise InputError(_("“{text}” is not a probability. Write it like 80%, 0.8 or 4/5.").format(text=typed))
    return value


def parse_percent_field(text: str) -> float:
    """A probability in a field that shows percentages, where a bare 20 is 20%."""
    typed = tidy(text)
    if typed == "1":
        raise InputError(_("“1” could mean 1% or 100%. Type one of those."))
    bare = _PLAIN.fullmatch(typed.replace(",", "."))
    try:
        return parse_probability(typed + "%" if bare and float(bare.group()) > 1 else typed)
    except InputError:
        raise InputError(
            _("“{text}” is not a probability. Type it like 20%, 0.2, 1/5 or 1 in 5.").format(text=typed)
        ) from None
