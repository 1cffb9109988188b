"""One open page. JavaScript calls `tell` with what happened, and draws what comes back.

static/view.d.ts gives the shape of the answer.
"""

import base64
import json
import re
import time

from puzzle15 import handlers
from puzzle15.app import history, pasting, practice
from puzzle15.app.results import Result
from puzzle15.app.settings import SETTINGS
from puzzle15.app.state import Reviewing, Searching, State
from puzzle15.pictures import BUILT_IN, OWN
from puzzle15.referee import Referee
from puzzle15.rules.board import BLANK_STEP, Board, reverse
from puzzle15.view import panels
from puzzle15.view.present import present, spoken_squares
from puzzle15.web import storage
from puzzle15.web.solving import LOADING_SECONDS, PATIENCE_SECONDS, Requests
from puzzle15.web.storage import Storage, Store
from puzzle15.words import Message, Problem, Words, phrases

FRONTEND = "page"
WORK_SECONDS = 0.005  # how long jobs run at a time, and so how long a tap may have to wait
BUSY_MS, WAITING_MS = 12, 250  # until the next tick
GAMES_AT_A_TIME = 20

Data = dict[str, object]


class Page:
    def __init__(self, store: Store | None) -> None:
        self._store = store
        self._requests = Requests()
        self._opened_at = time.monotonic()
        self._start()

    def _start(self) -> None:
        """Load the stored game, which makes any other tab pause."""
        self.storage = Storage(self._store)
        self.referee = Referee(State(self.storage.saved), self._requests.searching)
        self._arrows = self.storage.load_text(storage.ARROWS) or "tile"
        self._photo = self.storage.load_text(storage.PICTURE)
        self._lasting = self.storage.load_text(storage.LASTING)
        self._panel = ""  # what is open over the board
        self._link = ""  # a link that the player has yet to accept or decline
        self._is_hidden = False  # whether the browser tab is hidden
        self._games_listed = GAMES_AT_A_TIME
        self._deleted: list[tuple[int, Result]] = []  # with their places, so they can be put back
        self._swiped_tile: int | None = None  # a drag's first moved tile; 0 once two have moved
        self._can_drag = True  # False if the drag began on a tile that didn't move
        self._setting_notes: dict[str, Message | None] = {}  # such as why a value was refused
        self._waiting_game: Board | None = None  # the start of the game that new settings wait for
        self._pressed_at = 0.0  # when a button was last pressed
        self._shown: State | None = None
        self._shown_picture = ""

    def tell(self, action: str, value: str = "", name: str = "") -> str:
        """Act, and answer in JSON. A tick that changed nothing gets a short answer."""
        if action == "answer":
            self._requests.take_answer(value)
        elif action in ("worker", "no_worker"):
            if not self._requests.has_worker:  # we had given up on the worker: redo the searches
                self.referee.read_clock()
                self.referee = Referee(self.referee.state, self._requests.searching)
            self._requests.has_worker = self._requests.is_loaded = action == "worker"
        elif action in ("play_here", "link") and self.storage.is_taken:
            self._take_back()
        if self.storage.is_taken:
            self._shown = None
            self.referee.handle(handlers.on_away, True)  # which stops this tab's clock
            paused = {"panel": {"kind": "paused"}, "searches": "{}", "tickIn": None}
            return json.dumps(self._view() | paused)

        self._act(action, value, name)
        is_away = self._is_hidden or self._panel != ""
        if is_away != self.referee.state.is_away:
            self.referee.handle(handlers.on_away, is_away)
        if self.referee.state.saved is not self.storage.saved:
            self.storage.save(self.referee.state.saved)
        is_same = action in ("tick", "answer") and self.referee.state is self._shown
        answer = {} if is_same else self._view()
        self._shown = self.referee.state
        wait = WAITING_MS if self.referee.is_seeking_par else None
        answer["tickIn"] = BUSY_MS if self.referee.is_busy or action != "tick" else wait
        answer["searches"] = json.dumps(self._requests.wanted)
        return json.dumps(answer)

    def download(self, what: str) -> str:
        """The text of a file for the player to keep."""
        from puzzle15.app.results.csv_file import csv_text

        if what == "damaged":
            return json.dumps(self.storage.damaged_texts())
        state = self.referee.state
        return csv_text(state.saved.results, state.settings.effective_language)

    def _take_back(self) -> None:
        """Take the game back from another tab, keeping any results that this one couldn't save."""
        mine = self.referee.state.saved.results if self.storage.has_unsaved_results else ()
        self._start()
        stored = self.referee.state.saved.results
        if unsaved := [result for result in mine if result not in stored]:
            self.referee.handle(history.on_results, [*stored, *unsaved])

    def _act(self, action: str, value: str, name: str) -> None:
        state, handle = self.referee.state, self.referee.handle
        match action:
            case "tick" | "answer" | "no_worker":
                deadline = self._opened_at + LOADING_SECONDS
                if isinstance(state.activity, Searching):
                    deadline = min(deadline, self._pressed_at + PATIENCE_SECONDS)
                if time.monotonic() > deadline:
                    self._requests.has_worker = self._requests.is_loaded
                self.referee.work(time.monotonic() + WORK_SECONDS)
            case "clock":  # so that the stored time is right if another tab takes the game
                self.referee.read_clock()
            case "tile":
                handle(handlers.on_slide, int(value))
                has_moved = self.referee.state.shown_game.board != state.shown_game.board
                self._swiped_tile = int(value) if has_moved else None
                self._can_drag = has_moved or value == "0"
            # A swipe passes over the tile that it just moved, and must not move it back.
            case "drag" if (
                self._can_drag and int(value) != self._swiped_tile and not state.is_board_busy
            ):
                board, tile = state.shown_game.board, int(value)
                if len(board.moves_to(*divmod(board.tiles.index(tile), board.width))) == 1:
                    self._swiped_tile = tile if self._swiped_tile is None else 0
                    handle(handlers.on_slide, tile)
            case "arrow":
                move = value if self._arrows == "tile" else reverse(value)
                handle(handlers.on_arrow, *BLANK_STEP[move])
            case "stop" if state.is_board_busy:  # a click anywhere but on a button
                handle(handlers.on_stop)
            case "press":
                self._pressed_at = time.monotonic()
                is_accepted = handle(handlers.on_tap, value)
                if is_accepted and isinstance(self.referee.state.activity, Reviewing):
                    self._panel = "review"
            case "choose" if SETTINGS[name].choices and not value.strip():
                self._note_setting(name, None)  # emptying the text box keeps the current choice
            case "choose":
                self._choose(name, value)
            case "paste":
                if handle(handlers.on_paste, value):
                    self._panel = ""
            case "review" | "watch" | "share":
                if handle(history.on_recall, state.saved.results[int(value)], action):
                    self._panel = "" if action == "watch" else action
            case "try_again":
                if handle(practice.on_try_again, int(value)):
                    self._panel = ""
            case "lesson":
                if handle(practice.on_lesson, int(value)):
                    self._panel = ""
            case "import":
                handle(history.on_import, name, base64.b64decode(value), self.storage.has_room)
            case "delete":
                if handle(history.on_delete, int(value)):
                    self._deleted.append((int(value), state.saved.results[int(value)]))
            case "undelete" if self._deleted:
                handle(history.on_undelete, *self._deleted.pop())
            case "open":
                handle(handlers.on_panel)
                if "settings" in (self._panel, value):  # keep a note on settings in sight
                    handle(handlers.on_notice, self._settings_note())
                self._setting_notes = {}
                self._panel, self._link, self._games_listed = value, "", GAMES_AT_A_TIME
            case "more":
                self._games_listed *= 2
            case "link":
                self._follow(value)
            case "accept" if self._link:
                handle(pasting.on_link, self._link)
                self._panel = self._link = ""
            case "arrows":
                self._arrows = value
                self.storage.save_text(storage.ARROWS, value)
            case "picture":
                self._photo, self._shown = value, None
                self.storage.save_text(storage.PICTURE, value)
                self._choose("picture", OWN)
            case "bad_picture":
                self._note_setting("picture", Problem("bad_picture", limit=value))
            case "lasting":
                self._lasting = value
                self.storage.save_text(storage.LASTING, value)
            case "hidden" | "visible":
                self._is_hidden = action == "hidden"
                self.storage.flush()

    def _choose(self, name: str, text: str) -> None:
        self.referee.handle(handlers.on_settings, {name: text})
        state = self.referee.state
        note = state.notice
        if note and note.key == "settings_wait":
            self._waiting_game, note = state.game.start, None
        elif name == "picture" and state.settings.picture == OWN and not self._photo:
            note = Message("no_photo")
        self._note_setting(name, note)

    def _note_setting(self, name: str, note: Message | None) -> None:
        """Each setting keeps its own note, so a click on one doesn't hide another's refusal."""
        self._setting_notes[name] = note
        self.referee.handle(handlers.on_notice, self._settings_note())

    def _settings_note(self) -> Message | None:
        state = self.referee.state
        is_waiting = state.game.start == self._waiting_game and not state.drilling
        waiting = Message("settings_wait") if is_waiting and state.game.is_under_way else None
        return next(filter(None, reversed(self._setting_notes.values())), waiting)

    def _follow(self, fragment: str) -> None:
        """A link can be opened by accident, so the page asks before one replaces a game."""
        self._panel = self._link = ""
        if pasting.link_replaces_game(self.referee.state, fragment):
            self._panel, self._link = "question", fragment
        else:
            self.referee.handle(pasting.on_link, fragment)

    def _view(self) -> Data:
        state = self.referee.state
        view, words = present(state, FRONTEND), Words(state.settings.effective_language, FRONTEND)
        data = {
            **view._asdict(),
            "spoken": spoken_squares(view.board, words),
            "clock": {
                "seconds": state.game.seconds,
                "is_running": state.is_clock_running,
                "is_hidden": state.settings.hide_clock,
            },
            "warnings": self._warnings(words),
            "lasting": self._lasting,
            "panel": self._panel_data(state, words) if self._panel else None,
            # The URL keeps its #fragment while a reload would otherwise lose the board.
            "keepsLink": bool(self._link or self.storage.trouble),
        }
        del data["picture"]
        if self._shown and (move := _spoken_move(self._shown, state, words)):
            data["moved"] = move
        if self._shown is None or state.settings is not self._shown.settings:  # big, so sent rarely
            data["words"] = phrases(*words)
        if self._shown is None or view.picture != self._shown_picture:  # a photo is big too
            self._shown_picture = view.picture
            built_in = f"{view.picture}.jpg" if view.picture in BUILT_IN else ""
            data["picture"] = self._photo if view.picture == OWN else built_in
        return {name: _plain(part) for name, part in data.items()}

    def _warnings(self, words: Words) -> list[Data]:
        found = {  # the key is the download that the warning offers
            "results": self.storage.trouble,
            "damaged": Message("storage_damaged") if self.storage.found_damage else None,
            "": None if self._requests.has_worker else Message("no_solver"),
        }
        return [{"text": each.text(*words), "download": key} for key, each in found.items() if each]

    def _panel_data(self, state: State, words: Words) -> Data:
        """The open panel's contents. It covers the status line, so it repeats the notice."""
        note = state.notice.text(*words) if state.notice else ""
        data: Data = {"kind": self._panel, "note": note}
        data["isProblem"] = isinstance(state.notice, Problem)
        match self._panel:
            case "settings":
                data |= {"fields": panels.settings(state.settings, words), "arrows": self._arrows}
            case "guide":
                data["sections"] = panels.guide(words)
                data["lessons"] = panels.lessons(state.saved.course, words)
            case "review":
                data |= panels.review(state, words)._asdict()
            case "results":
                newest = [(at, state.saved.results[at]) for at in state.saved.results.order[::-1]]
                data |= panels.summary(state, words)._asdict() | {"record_dates": None}
                data["games"] = [
                    {"number": at, **panels.result_view(result, words)._asdict()}
                    for at, result in newest[: self._games_listed]
                ]
                data["hasMore"] = len(newest) > self._games_listed
                data["canUndelete"] = bool(self._deleted)
                data["hasDamage"] = bool(self.storage.damaged_texts())
        return data


def _spoken_move(before: State, after: State, words: Words) -> str:
    """What a screen reader says if the two states differ by one slide."""
    old, new = before.shown_game.board, after.shown_game.board
    moves = old.moves_to(*new.blank) if old.contains(*new.blank) else ""
    if not moves or old.after(moves) != new:
        return ""
    return words(f"moved_{moves[0].lower()}", tile=old.tiles[new.tiles.index(0)])


def _plain(value: object) -> object:
    """The same data, with each named tuple as a dict. JSON would make it a list."""
    if isinstance(value, str) and "\n" in value:
        # Japanese has line breaks for the sheet's cells, which a browser would show as spaces.
        return re.sub("(?<=[^ -~])\n", "", value)
    if isinstance(value, tuple) and hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {name: _plain(part) for name, part in value.items()}
    return [_plain(part) for part in value] if isinstance(value, list) else value
