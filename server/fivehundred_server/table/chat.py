"""What people say, and what the table announces."""

from .state import Line, Member, Table

KEPT_LINES = 50


def say(table: Table, member: Member, text: str, key: str | None) -> Table:
    if key is not None and any(line.key == key and line.member == member.id for line in table.chat):
        return table
    return _with_line(table, Line(_next_id(table), member.id, member.name, text, key))


def announce(table: Table, text: str) -> Table:
    return _with_line(table, Line(_next_id(table), None, None, text))


def _next_id(table: Table) -> int:
    return table.chat[-1].id + 1 if table.chat else 1


def _with_line(table: Table, line: Line) -> Table:
    return table.but(chat=(*table.chat, line)[-KEPT_LINES:])
