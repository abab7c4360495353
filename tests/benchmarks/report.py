"""Figures as Markdown, and the plot. A round is a dict of figures by the name of their row."""

from itertools import cycle
from statistics import median

from .contenders import REDIS

HEADINGS = {
    "cpu": "Server CPU a move, µs",
    "redis_cpu": "Redis CPU a move, µs",
    "rate": "Moves a second",
    "busy": "Server's core, %",
    "busiest_share": "Busiest node's share of the moves, %",
    "all_busy": "All nodes, % of a core",
    "proxy_busy": "Caddy, % of a core",
    "p50": "p50, ms",
    "p99": "p99, ms",
    "worst": "Worst, ms",
    "failures": "Players refused or cut off",
    "view_bytes": "Bytes a move to each seat",
    "connection_kb": "KB a socket",
    "server_lag": "Server's loop lag, mean ms",
    "generator_lag": "Generator's loop lag, p99 ms",
    "generator_busy": "Generator's core, %",
    "redis_table_kb": "Redis KB a table",
    "reseated": "From kill -9 to all seated, s",
    "unseated": "Still not seated",
    "reseat_busy": "Server's core while reseating, %",
    "reseat_generator_busy": "Generator's core while reseating, %",
    "peak_mb": "Most memory, with workers, MB",
    "growth_mb": "Memory's growth, MB",
    "sent": "Abuser: sent",
    "taken": "Taken",
    "limited": "Refused by a limit",
    "rejected": "Refused otherwise",
    "cut": "Cut off",
    "first_page": "To the first page, s",
    "idle_mb": "Idle memory, MB",
    "bot_moved": "The bot has moved, s",
    "shown_away": "Shown as away, s",
}


def line(name, figures):
    cells = (f"{heading}: {_cell([figures[key]])}" for key, heading in HEADINGS.items() if figures.get(key) is not None)
    return f"{name} | {' | '.join(cells)}"


def table(rounds):
    """The median of the rounds, with the least and the most. A column of noughts is left out."""
    keys = [key for key in HEADINGS if any(row.get(key) for rows in rounds for row in rows.values())]
    lines = [["", *(HEADINGS[key] for key in keys)], ["---"] * (1 + len(keys))]
    for name in dict.fromkeys(name for rows in rounds for name in rows):
        lines.append([name, *(_cell([rows.get(name, {}).get(key) for rows in rounds]) for key in keys)])
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def comparisons(ratios, rounds):
    lines = []
    for ratio in ratios:
        if cell := _cell([ratio.of(rows) for rows in rounds], 2):
            heading = HEADINGS[ratio.figure]
            if ratio.base:
                lines.append(f"- {heading.rsplit(', ', 1)[0]}. {ratio.row} ÷ {ratio.base}: {cell}")
            else:
                lines.append(f"- {heading}. {ratio.row}: {cell}")
    return "\n".join(lines)


def plot(rounds, path):
    from matplotlib import pyplot

    curves = {}
    for name in dict.fromkeys(name for rows in rounds for name in rows):
        curves.setdefault(name.rpartition(" at ")[0], []).append([rows[name] for rows in rounds if name in rows])
    figure, axes = pyplot.subplots(1, 2, figsize=(10, 4), sharey=True, layout="constrained")
    for pane, key in zip(axes, ("p50", "p99"), strict=True):
        for (server, points), marker in zip(curves.items(), cycle("osx+^d")):
            rates, delays = ([median(each[figure] for each in point) for point in points] for figure in ("rate", key))
            pane.plot(rates, delays, marker=marker, label=server, linewidth=2.5 if server == REDIS.name else 1.2)
        pane.set(title=key, xlabel="Moves a second", yscale="log")
        pane.yaxis.set_major_formatter("{x:g}")
        pane.grid(alpha=0.3)
    axes[0].set_ylabel("From a move to all four views, ms")
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False)
    figure.savefig(path, dpi=90, metadata={"Software": None})


def _cell(values, places=None):
    if not (values := [value for value in values if value is not None]):
        return ""
    places = places or int(median(values) < 20 and any(isinstance(value, float) for value in values))
    middle, least, most = (f"{pick(values):,.{places}f}" for pick in (median, min, max))
    return middle if least == most else f"{middle} ({least}–{most})"
