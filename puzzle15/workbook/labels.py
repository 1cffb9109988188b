"""The words that the workbook keeps on its Game sheet. Every label is a formula that reads one.

So one write of this list changes the language of every sheet.
"""

from functools import cache

from puzzle15.app.settings import SETTINGS, choice_text
from puzzle15.words import phrases
from puzzle15.workbook.cells import Area, Rows
from puzzle15.workbook.formats import FIRST_LABEL


@cache
def labels(language: str) -> dict[str, str]:
    """The phrases, then the choices of each drop-down list."""
    others = ("term_", "page_", "addin_")  # the phrases of the terminal, web page and add-in
    words = {key: text for key, text in phrases(language).items() if not key.startswith(others)}
    for name, setting in SETTINGS.items():
        words[name] = phrases(language)[name]  # a setting with no phrase still gets a label
        for number, value in enumerate(setting.choices):
            words[f"{name} {number}"] = choice_text(name, value, language)
    return words


def label_rows(language: str) -> Rows:
    return [[key, labels(language)[key] or None] for key in labels("en")]


LABELS = FIRST_LABEL.part(0, 0, len(labels("en")), 2)


def label_cell(key: str) -> Area:
    return LABELS.part(list(labels("en")).index(key), 1)


def label_list(name: str) -> Area:
    """The cells that hold a setting's choices."""
    count = sum(key.startswith(f"{name} ") for key in labels("en"))
    return label_cell(f"{name} 0").part(0, 0, count)
