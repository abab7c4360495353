"""The lines of a table's chat."""

from .state import Line, Member, Table

KEPT_LINES = 50


def say(table: Table, member: Member, text: str, key: str | None) -> Table:
    if key is not None and any(line.key == key and line.member == member.id for line in table.chat):
        return table
    return with_line(table, Line(next_id(table), member.id, member.name, text, key))


def next_id(table: Table) -> int:
    return table.chat[-1].id + 1 if table.chat else 1


def with_line(table: Table, line: Line) -> Table:
    return table.but(chat=(*table.chat, line)[-KEPT_LINES:])
