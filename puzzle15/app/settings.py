"""The player's choices. To add one, add a line to `Settings`, and its label to words/*.toml."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple

from puzzle15.pictures import BUILT_IN, NUMBERS, OWN
from puzzle15.rules.board import Board, check_size
from puzzle15.rules.errors import PuzzleError
from puzzle15.rules.notation import parse_size
from puzzle15.rules.shuffle import DEFAULT_SHUFFLE, Shuffle, parse_seed, parse_shuffle
from puzzle15.rules.typed_text import excerpt, plain
from puzzle15.words import LANGUAGES, Message, phrases, system_language

PLAYABLE_SIDES = range(2, 7)  # what fits on the sheet
DEALT_SIDES = range(3, 7)
_SQUARE_SIZES = [(side, side) for side in DEALT_SIDES]


class Setting(NamedTuple):
    choices: Sequence[object]  # what its drop-down list offers
    read: Callable[[str], object] | None  # parses typed values that are not among the choices
    deals: bool  # whether changing it needs a new deal


def setting(
    default: object,
    choices: Sequence[object] = (),
    read: Callable[[str], object] | None = None,
    deals: bool = False,
) -> Any:
    """Declare a setting. Its cell, its drop-down list and its saving all follow from this."""
    return field(default=default, metadata={"setting": Setting(choices, read, deals)})


def _read_size(text: str) -> tuple[int, int]:
    return parse_size(text, DEALT_SIDES)


def check_playable(board: Board) -> None:
    check_size(board.width, board.height, PLAYABLE_SIDES)
    board.check_solvable()


@dataclass(frozen=True)
class Settings:
    size: tuple[int, int] = setting((4, 4), _SQUARE_SIZES, _read_size, deals=True)
    shuffle: Shuffle = setting(DEFAULT_SHUFFLE, [10, 30, 50, 200, "full"], parse_shuffle, True)
    seed: str = setting("", read=parse_seed, deals=True)
    picture: str = setting(NUMBERS, [NUMBERS, *BUILT_IN, OWN])
    whole_rows: bool = setting(False, [True, False])
    deal_again: bool = setting(False, [True, False])
    hide_clock: bool = setting(False, [True, False])
    language: str = setting("auto", ["auto", *LANGUAGES])

    @property
    def effective_language(self) -> str:
        """The language to use, with "auto" replaced by the system's."""
        return system_language() if self.language == "auto" else self.language

    def texts(self, language: str) -> dict[str, str]:
        """Each setting as the player reads it; `changed` parses these texts."""
        return {name: choice_text(name, getattr(self, name), language) for name in SETTINGS}

    def saved_texts(self) -> dict[str, str]:
        """Each setting in a form that no rewording of a phrase can change."""
        return {name: plain_text(getattr(self, name)) for name in SETTINGS}

    def changed(self, name: str, text: str) -> "Settings":
        """These settings with one read from text. An emptied cell means the default."""
        return replace(self, **{name: _value_of(name, text.strip())})

    def deals_like(self, other: "Settings") -> bool:
        """Whether the two agree on every setting that affects a deal."""
        names = [name for name, each in SETTINGS.items() if each.deals]
        return all(getattr(self, name) == getattr(other, name) for name in names)


SETTINGS: dict[str, Setting] = {each.name: each.metadata["setting"] for each in fields(Settings)}


def choice_text(name: str, value: object, language: str) -> str:
    """One value of a setting in words. A choice has the phrase `NAME_VALUE` or `VALUE`, if any."""
    text, words = plain_text(value), phrases(language)
    if value not in SETTINGS[name].choices:
        return text
    if name == "language" and value in LANGUAGES:
        return phrases(text)["language_name"]
    return words.get(f"{name}_{text}") or words.get(text) or text


def plain_text(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "{}x{}".format(*value) if isinstance(value, tuple) else str(value)


def _value_of(name: str, text: str) -> Any:
    word = plain(text).strip()
    if not word:
        return getattr(Settings(), name)
    for value in SETTINGS[name].choices:
        spellings = [choice_text(name, value, language) for language in LANGUAGES]
        spellings.append(plain_text(value))
        if word.casefold() in [plain(spelling).casefold() for spelling in spellings]:
            return value
    if read := SETTINGS[name].read:
        return read(text)
    raise PuzzleError("bad_choice", text=excerpt(word), setting=Message(name))
