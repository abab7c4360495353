"""The record file that `replay` and `hint` are given."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from fivehundred_rules import MAX_RECORD_BYTES, Record, read_record

from .failure import Failure

RecordFile = Annotated[Path, typer.Argument(metavar="FILE", help="A record, or - for standard input.")]


def load_record(file: Path) -> Record:
    try:
        with sys.stdin.buffer if str(file) == "-" else file.open("rb") as stream:
            # One byte past the limit is enough to refuse a file of any size.
            return read_record(stream.read(MAX_RECORD_BYTES + 1))
    except OSError as error:
        raise Failure(f"Cannot read {file}: {error.strerror}.") from None
