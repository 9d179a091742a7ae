"""Blocks and JSON on standard output."""

import sys
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

import msgspec

from bayesgui.text.blocks import Block, Callout, Grid, Heading

# A scenario's own text must not be able to steer the terminal.
_CONTROLS = dict.fromkeys([*range(32), *range(127, 160)], " ")


def print_error(message: str) -> None:
    print("bayesgui:", "\n".join(line.translate(_CONTROLS) for line in message.splitlines()), file=sys.stderr)


def print_json(document: object) -> None:
    print(msgspec.json.encode(document).decode())


def print_blocks(blocks: Iterable[Block]) -> None:
    print("\n\n".join("\n".join(line.translate(_CONTROLS).rstrip() for line in _lines(block)) for block in blocks))


def _lines(block: Block) -> list[str]:
    if isinstance(block, Grid):
        table = [block.header, *block.rows]
        widths = [max(map(_width, column)) for column in zip(*table, strict=True)]
        return [
            "  ".join(
                cell + " " * (width - _width(cell)) if at < block.text_columns else " " * (width - _width(cell)) + cell
                for at, (cell, width) in enumerate(zip(line, widths, strict=True))
            )
            for line in table
        ]
    if isinstance(block, Callout):
        return [block.caption, block.text]
    return [block.text, "-" * min(_width(block.text), 100)] if isinstance(block, Heading) else block.text.splitlines()


@lru_cache(maxsize=4096)
def _width(text: str) -> int:
    """In a terminal a Chinese character takes two cells."""
    return len(text) + sum(unicodedata.east_asian_width(character) in "WF" for character in text if character > "~")
