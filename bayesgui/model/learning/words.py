"""Splitting a message into the words that a text test counts."""

import re
import unicodedata

from bayesgui.model.names import name_key

_ASCII_WORD = re.compile(r"\w+", re.ASCII)
# Chinese characters, and the kana that Japanese mixes with them.
_UNSPACED = "\u3041-\u30fa\u30fc\u3400-\u9fff\U00020000-\U0003134f"
_RUN = rf"([{_UNSPACED}]+)|([^\W{_UNSPACED}]+)"


def words_of(message: str) -> list[str]:
    """Lower-cased, in order. Chinese has no spaces, so each pair of adjacent characters stands in for a word."""
    if message.isascii():
        return _ASCII_WORD.findall(message.lower())
    words = []
    for unspaced, word in re.findall(_RUN, name_key(unicodedata.normalize("NFKC", message))):
        words += [word] if word else [unspaced[at : at + 2] for at in range(max(len(unspaced) - 1, 1))]
    return words
