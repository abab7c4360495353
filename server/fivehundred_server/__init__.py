"""The Five Hundred server and the `fivehundred` command.

Its public interface is the command line and the protocol. Nothing in this package is for importing.
"""

__all__: list[str] = []
