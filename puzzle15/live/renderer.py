"""Shows the referee's state in the open workbook, and detects the player's edits to Puzzle."""

from puzzle15 import handlers
from puzzle15.app.state import Playing, Reviewing, Searching, State
from puzzle15.live import autosave
from puzzle15.live.connection import Connection
from puzzle15.live.parking import Parking
from puzzle15.live.results_sync import ResultsSync
from puzzle15.pictures import NUMBERS
from puzzle15.view import present
from puzzle15.words import Problem
from puzzle15.workbook import formats, game_sheet, guide_sheet, puzzle_sheet, review_sheet
from puzzle15.workbook.cells import Area, Rows, block_of, part_of
from puzzle15.workbook.labels import LABELS, label_rows
from puzzle15.workbook.picture_plan import Plan, plan_of
from puzzle15.workbook.puzzle_sheet import BOARD, CAPTIONS, PASTE, SCREEN, SETTINGS, board_area


class Renderer:
    def __init__(self, connection: Connection) -> None:
        self.connection, cells = connection, connection.cells
        self.referee, self.checkpoint, is_new_session = autosave.load(connection)
        self.results = ResultsSync(connection, self.referee, self.checkpoint.result_rows)
        self.parking = Parking()
        self.parking.want(is_new_session)
        self.must_wait = False  # the player is in another workbook or is copying, so writes wait
        self.sheet_to_open: str | None = None  # after the next update
        self.refused_paste: Rows | None = None  # it stays in the box, to be corrected
        self._shown: State | None = None  # None if the workbook must be written to in any case
        self._review: Reviewing | bool = True  # what Review shows: False if none, True if unknown
        self._has_picture = self.referee.state.settings.picture != NUMBERS
        self._saved_rows: Rows = []
        self._progress: Rows = []  # what the list of lessons shows
        self._sheet: str | None = None  # the active sheet; None if in another workbook

        # Restore the sheet only if it differs from the state, as restoring cancels a Ctrl+C.
        state = self.referee.state
        language, view = state.settings.effective_language, present.present(state)
        settings = puzzle_sheet.settings_rows(state.settings, language)
        # The cells that the player can edit, as we left them.
        self._written = {SETTINGS: settings, PASTE: cells.read(PASTE)}
        self._laid_out = _layout(state, view)
        screen = cells.read(SCREEN)
        tiles = puzzle_sheet.screen_rows(view, language)
        parts = BOARD, puzzle_sheet.WIDTH, puzzle_sheet.HEIGHT
        self.needs_restoring = (
            any(part_of(SCREEN, screen, part) != part_of(SCREEN, tiles, part) for part in parts)
            or cells.read(SETTINGS) != settings
            or cells.read(LABELS) != label_rows(language)
            or not self.results.has_headings_in(language)
            or cells.read(CAPTIONS) != puzzle_sheet.caption_rows(view)
            or (is_new_session and any(map(any, self._written[PASTE])))
        )

    def is_up_to_date(self, handled: int) -> bool:
        is_shown = self._shown is self.referee.state and not self.needs_restoring
        return is_shown and handled == self.checkpoint.acknowledged

    def update(self, handled: int) -> None:
        """Show the state, if it has changed. Storing a result or saving can change it once more."""
        for _ in range(2):
            if not self.must_wait and not self.is_up_to_date(handled):
                self._show(self.referee.state, handled)
            if self.results.is_unsaved and not self.must_wait:
                autosave.save_own_copy(self.connection, self.referee)
                self.results.is_unsaved = False
            if self._shown is None or self.needs_restoring:
                break  # VBA said "later"

    def _show(self, state: State, handled: int) -> None:
        """For a move, this is a macro, two writes, and another macro.

        The acknowledgement goes last, in one write with the game. If the process dies before
        it, the next listener plays the same entries on the same game and draws the same board.
        """
        cells, view = self.connection.cells, present.present(state)
        screen = puzzle_sheet.screen_rows(view, state.settings.effective_language)
        plan = plan_of(view)
        is_restoring = self.needs_restoring or self._laid_out != _layout(state, view)
        # A write clears Excel's Undo and cancels a Ctrl+C, so VBA says whether to wait.
        macro = ("ShowPicture", *plan) if plan and not is_restoring else ("MayWrite",)
        if not cells.run(*macro):
            self.must_wait = True
            return
        if is_restoring:
            self._restore(state, view, screen, handled)
        if plan and plan.covers_board and self._shown and not self._shown.shown_game.is_won:
            self.parking.want()
        cells.write(SCREEN, screen)
        self._written[SCREEN] = screen
        self.results.update()
        self._show_review(state)
        self._show_progress(state)
        self._write_saved_game(state, handled)
        is_drawn = cells.run("ShowPicture", *plan) if plan and is_restoring else True
        self._shown = state if is_drawn else None
        if self.sheet_to_open and self.connection.has_sheet(self.sheet_to_open):
            cells.run("ShowSheet", self.sheet_to_open)
        elif self.sheet_to_open:
            problem = Problem("sheet_deleted", sheet=self.sheet_to_open)
            self.referee.handle(handlers.on_notice, problem)
        self.sheet_to_open = None
        self.park(plan)

    def is_clock_behind(self, now: float) -> bool:
        """Whether the time shown is stale: the clock has reached a new second, or has paused."""
        state, seconds = self.referee.state, self.referee.seconds_at(now)
        has_changed = int(seconds) > int(state.game.seconds) or seconds == state.clock_stops_at
        return state.is_clock_running and has_changed

    def tick(self) -> None:
        """Show the time. Unlike a move, this leaves the selection and the saved game alone."""
        self.referee.read_clock()
        cells, state = self.connection.cells, self.referee.state
        if state.is_paused:
            return  # the next `update` shows the pause, and saves the time
        self._shown = state
        screen = puzzle_sheet.screen_rows(present.present(state), state.settings.effective_language)
        if screen != self._written[SCREEN] and cells.run("MayWrite"):
            cells.write(SCREEN, screen)
            self._written[SCREEN] = screen

    def _write_saved_game(self, state: State, handled: int) -> None:
        activity, job = state.activity, "other" if self.referee.is_busy else ""
        if isinstance(activity, Searching):
            job = activity.button
        elif isinstance(activity, Playing) and activity.is_solve:
            job = "solve"
        clock = self.referee.clock_read_at if state.is_clock_running else 0.0
        checkpoint = game_sheet.Checkpoint(
            self.connection.session_id, handled, self.results.row_count,
            clock, state.clock_stops_at, job,
        )  # fmt: skip
        rows = game_sheet.saved_rows(state.saved, checkpoint)
        if rows != self._saved_rows:
            self.connection.cells.write(formats.SAVED_GAME, rows)
        self.checkpoint, self._saved_rows = checkpoint, rows
        self.results.acknowledged_rows = checkpoint.result_rows

    def _show_review(self, state: State) -> None:
        review = state.activity if isinstance(state.activity, Reviewing) else False
        if state.drilling and state.drilling.moments:
            return  # the review stays, so that its other moments can be tried
        if review is not self._review and self.connection.has_sheet(formats.REVIEW):
            rows = review_sheet.review_rows(state, state.settings.effective_language)
            self.connection.cells.write(review_sheet.REVIEW_DATA, rows)
        self._review = review

    def _show_progress(self, state: State) -> None:
        rows = guide_sheet.progress_rows(state, state.settings.effective_language)
        if rows != self._progress and self.connection.has_sheet(formats.GUIDE):
            self.connection.cells.write(guide_sheet.PROGRESS, rows)
        self._progress = rows

    def _restore(self, state: State, view: present.View, screen: Rows, handled: int) -> None:
        """Fill in the hidden Template sheet, which VBA then copies over Puzzle, formats and all."""
        cells, language = self.connection.cells, state.settings.effective_language
        self.needs_restoring = True
        if self._has_picture:
            cells.run("HidePicture")  # if it is still wanted, it is laid out afresh
        self._has_picture = plan_of(view) is not None
        if cells.read(LABELS) != label_rows(language) or not self.results.has_headings_in(language):
            self.results.translate(language)
            self._review = True
            cells.write(LABELS, label_rows(language))
        wanted = {
            SCREEN: screen,
            SETTINGS: puzzle_sheet.settings_rows(state.settings, language),
            PASTE: self.refused_paste or block_of(PASTE, {}),
        }
        for area, rows in wanted.items():
            cells.write(area.on(formats.TEMPLATE), rows)
        cells.write(CAPTIONS, puzzle_sheet.caption_rows(view))
        if cells.run("RestoreSheet", board_area(view.board).absolute, str(handled)):
            cells.forget_ranges()
            is_resized = self._laid_out[1] != board_area(view.board)
            if is_resized and "sizing the board" in cells.failed_steps:
                self.referee.handle(handlers.on_notice, Problem("size_refused"))
            self._written, self.refused_paste, self.needs_restoring = wanted, None, False
            self._laid_out = _layout(state, view)
        for area in (game_sheet.MAIL, SCREEN, formats.SAVED_GAME):
            cells.range(area)  # look it up now, so that the next click doesn't wait for that

    # The selection

    def note_click(self, cell: Area) -> None:
        blank = BOARD.part(*self.referee.state.shown_game.board.blank)
        self.parking.want(puzzle_sheet.TRAY.contains(cell) and cell != blank)
        for bar in puzzle_sheet.COPY_BARS:
            if bar.contains(cell):  # its text is in the first cell, so Ctrl+C needs that one
                self.parking.want(cell != bar.part(0, 0), bar.part(0, 0))
        if cell == puzzle_sheet.SETTINGS_LINK:  # selecting a cell scrolls to it
            self.parking.want(True, SETTINGS.part(0, 0))

    def park(self, plan: Plan | None = None) -> None:
        blank = BOARD.part(*self.referee.state.shown_game.board.blank)
        is_covered = plan and plan.covers_board  # Calc would draw the selection over the picture
        self.parking.park(self.connection.cells, puzzle_sheet.CHALLENGE if is_covered else blank)

    # What the player has done to the workbook

    def check_where_player_is(self) -> None:
        """Note the active workbook and sheet, since the clock stops while the board is hidden."""
        self.must_wait = not self.connection.is_player_here()
        before = self._sheet
        self._sheet = None if self.must_wait else self.connection.active_sheet()
        if before and self._sheet not in (before, None):
            # Attach restores the tabs' names, since renaming or deleting a sheet may fire no event.
            self.connection.cells.run("Attach", "join")
        is_away = self._sheet != formats.PUZZLE
        if is_away != self.referee.state.is_away:
            was_shown = self._shown is self.referee.state and not self.referee.is_busy
            self.referee.handle(handlers.on_away, is_away)
            self._shown = self.referee.state if was_shown else None
            if not is_away:
                self.results.notice_edits()
        if is_away and formats.RESULTS in (before, self._sheet):
            self.results.follow_edits(is_last_look=self._sheet != formats.RESULTS)

    def edited_area(self) -> Area | None:
        """The first area whose cells differ from what we last wrote there, if any."""
        for area, written in self._written.items():
            now = self.connection.cells.read(area)
            if area == SCREEN and part_of(SCREEN, now, BOARD) == part_of(SCREEN, written, BOARD):
                if now != written:  # VBA has put words of its own in Status
                    self._shown = None
            elif now != written:
                return area
        return None

    def read_again(self, area: Area) -> tuple[Rows, Rows]:
        """Cells that the player has edited: as they were, and as they are."""
        before, self._written[area] = self._written[area], self.connection.cells.read(area)
        self.needs_restoring |= before != self._written[area]
        return before, self._written[area]

    def check_saved_game(self) -> None:
        if self.connection.cells.read(formats.SAVED_GAME) != self._saved_rows:
            self.rewrite_saved_game()

    def rewrite_saved_game(self) -> None:
        self._shown, self._saved_rows = None, []


def _layout(state: State, view: present.View) -> tuple[object, ...]:
    """What only VBA can redraw, so that a change in it needs the sheet restored."""
    return state.settings, board_area(view.board), view.picture, puzzle_sheet.caption_rows(view)
