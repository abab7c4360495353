import sys

# What Windows lacks, taken away from this Python.
WITHOUT_UNIX = """
import asyncio, signal, sys
import filelock, ifaddr
sys.modules.update(dict.fromkeys(["uvloop", "fcntl", "termios", "pwd", "grp"]))
def refuse(*arguments):
    raise NotImplementedError
asyncio.SelectorEventLoop.add_signal_handler = refuse
del signal.SIGKILL, signal.SIGHUP
from fivehundred_server.cli import main
main()
"""


async def test_the_embedded_default_needs_neither_uvloop_nor_unix_signals(start_server, gather):
    (ann,) = await gather(start_server(command=[sys.executable, "-c", WITHOUT_UNIX]), names=["Ann"])
    await ann.play_match()
    assert ann.table["status"] == "finished"
