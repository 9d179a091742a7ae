"""The messages to translate. `python -m tests.catalogues` brings the .po files up to date and compiles them."""

import io
from pathlib import Path

from babel.messages import Catalog, mofile, pofile
from babel.messages.extract import extract_from_file

from bayesgui.files.examples import examples
from bayesgui.translation import LANGUAGES

ROOT = Path(__file__).parents[1]
CODES = [code for code in LANGUAGES if code != "en"]
# What argparse itself can say to our users. Listed here, because its source differs between versions of Python.
ARGPARSE = [
    "usage: ",
    "options",
    "positional arguments",
    "show this help message and exit",
    "%(heading)s:",
    "%(prog)s: error: %(message)s\n",
    "argument %(argument_name)s: %(message)s",
    "ambiguous option: %(option)s could match %(matches)s",
    "expected one argument",
    "expected at least one argument",
    "ignored explicit argument %r",
    "invalid %(type)s value: %(value)r",
    "invalid choice: %(value)r (choose from %(choices)s)",
    "not allowed with argument %s",
    "the following arguments are required: %s",
    "unrecognized arguments: %s",
]


class _Catalogue(Catalog):
    """Babel's own header holds the time of writing and made-up people."""

    header_comment = "# Chinese for bayesgui. The translations are model-made.\n# Update: python -m tests.catalogues"

    @property
    def mime_headers(self) -> list[tuple[str, str]]:
        return [
            ("Project-Id-Version", "bayesgui"),
            ("Language", self.locale_identifier),
            ("MIME-Version", "1.0"),
            ("Content-Type", "text/plain; charset=utf-8"),
            ("Content-Transfer-Encoding", "8bit"),
            ("Plural-Forms", "nplurals=1; plural=0;"),
        ]


def messages() -> dict[str | tuple[str, str], list[str]]:
    """Each message, or singular and plural, with the files that use it."""
    found = {}

    def note(message, place):
        if place not in found.setdefault(message, []):
            found[message].append(place)
        return message

    keywords = {"_": None, "N_": None, "ngettext": (1, 2)}
    for place in sorted(path.relative_to(ROOT).as_posix() for path in (ROOT / "bayesgui").rglob("*.py")):
        for _line, message, _comments, _context in extract_from_file("python", ROOT / place, keywords):
            note(message, place)
    for example in examples().values():
        example.load(lambda text, place=f"resources/examples/{example.group}/{example.file.name}": note(text, place))
    for message in ARGPARSE:
        note(message, "argparse")
    return found


def po_path(code: str) -> Path:
    return ROOT / "resources" / "translations" / f"{code}.po"


def read(code: str) -> Catalog:
    with po_path(code).open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def updated(code: str, wanted: dict) -> Catalog:
    old, new = read(code), _Catalogue(code, fuzzy=False)
    for message, places in wanted.items():
        known = old.get(message)
        entry = new.add(message, known.string if known else "", locations=[(place, None) for place in places])
        # Babel guesses format flags, and takes "50% of" for a placeholder.
        entry.flags = {"fuzzy"} if known and known.fuzzy else set()
    return new


def compiled(catalogue: Catalog) -> bytes:
    output = io.BytesIO()
    mofile.write_mo(output, catalogue)
    return output.getvalue()


def is_translated(entry) -> bool:
    return not entry.fuzzy and all(entry.string if entry.pluralizable else [entry.string])


def main() -> None:
    wanted = messages()
    for code in CODES:
        catalogue = updated(code, wanted)
        with po_path(code).open("wb") as file:
            pofile.write_po(file, catalogue, width=0, include_lineno=False)
        po_path(code).with_suffix(".mo").write_bytes(compiled(catalogue))
        waiting = [entry.id for entry in catalogue if entry.id and not is_translated(entry)]
        print(f"{code}: {len(catalogue)} messages, {len(waiting)} to translate", *waiting, sep="\n  ")


if __name__ == "__main__":
    main()
