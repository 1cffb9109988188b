"""`puzzle15 build`: make the workbook or the add-in from source."""

from argparse import Namespace

from puzzle15.commands import say
from puzzle15.workbook.storage import write_built_file


def run(options: Namespace) -> None:
    write_built_file(options.path, say)
