"""The `fivehundred` command, run to its end."""

import subprocess
import sys

from .servers import clean_environment


def fivehundred(*arguments, env=None, **options):
    command = [sys.executable, "-m", "fivehundred_server", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, env=clean_environment(env), **options)


def failure(*arguments, **options):
    """The one line that a failing command prints."""
    done = fivehundred(*arguments, **options)
    assert (done.returncode != 0, done.stdout) == (True, "")
    (line,) = done.stderr.splitlines()
    return line
