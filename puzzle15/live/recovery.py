"""What the listener does when a call to the spreadsheet fails.

Usually Excel is only busy, and the call is simply tried again at the next turn. Otherwise the
workbook may have been renamed or closed, so we look for it.
"""

import logging
import time

from puzzle15 import handlers
from puzzle15.live import edits
from puzzle15.live.connection import ClosedError
from puzzle15.live.renderer import Renderer
from puzzle15.rules.errors import RefusalError
from puzzle15.words import Problem

log = logging.getLogger(__name__)

# Excel refuses calls while the mouse button is down, which is brief, and during an edit, which is
# not. So the listener retries quickly at first, and slowly once the outage is this long.
LONG_SECONDS = 1.0
CLICK_SECONDS = 0.2  # a mouse button is seldom down for longer


class Outage:
    """A period in which calls to the spreadsheet keep failing."""

    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self._began = time.monotonic()
        self._found_since: float | None = None  # when reconnecting began to succeed every time
        self._logged = ""

    @property
    def is_long(self) -> bool:
        return time.monotonic() - self._began > LONG_SECONDS

    def recover(self, error: Exception) -> None:
        host, now = self._renderer.connection.host, time.monotonic()
        may_be_a_click = host.may_be_busy(error) and now - self._began <= CLICK_SECONDS
        if host.is_busy(error) or may_be_a_click:
            self._found_since = None
        elif remedy := host.explain(error):
            raise RefusalError(remedy) from error
        elif not self._reconnect():
            self._found_since = None
        else:
            self._found_since = self._found_since or now
            if now - self._found_since > LONG_SECONDS:  # it is open but calls still fail: a bug
                self._report(error)

    def _reconnect(self) -> bool:
        """Return whether the search for the workbook worked. Raise ClosedError if it is gone."""
        try:
            self._renderer.connection.reconnect()
            # A cut in Calc leaves cells that can't be written until the sheet is restored.
            self._renderer.needs_restoring = True
            if edited := self._renderer.edited_area():
                edits.handle_edit(self._renderer, edited)
        except ClosedError:
            raise
        except Exception as error:
            if repr(error) != self._logged:
                self._logged = repr(error)
                log.warning("Couldn't look for the workbook: %s", self._logged)
            return False
        return True

    def _report(self, error: Exception) -> None:
        notice = self._renderer.referee.state.notice
        if notice is None or notice.key != "unexpected":
            log.error("Unexpected error", exc_info=error)
            problem = Problem("unexpected", error=type(error).__name__)
            self._renderer.referee.handle(handlers.on_notice, problem)
