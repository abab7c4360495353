"""Figures as Markdown tables, and the plot."""

from statistics import median

from .rig import BOARDGAME, EMBEDDED, FLOOR, REDIS, SERVERS, VIEWS

HEADINGS = {
    "cpu": "Server CPU a move, µs",
    "redis_cpu": "Redis CPU a move, µs",
    "rate": "Moves a second",
    "busy": "Server's core, %",
    "p50": "p50, ms",
    "p99": "p99, ms",
    "view_bytes": "Bytes a view",
    "connection_kb": "KB a connection",
    "server_lag": "Server's loop lag, mean ms",
    "generator_lag": "Generator's loop lag, p99 ms",
    "redis_table_kb": "Redis KB a table",
    "reseated": "From kill -9 to all seated, s",
    "first_page": "To the first page, s",
    "idle_mb": "Idle memory, MB",
    "bot_moved": "The bot has moved, s",
    "shown_away": "Shown as away, s",
}


def table(runs):
    """The median of the runs, with the least and the most."""
    rows = [["", *HEADINGS.values()]]
    for name in dict.fromkeys(name for run in runs for name in run):
        rows.append([name, *(_cell([run.get(name, {}).get(key) for run in runs]) for key in HEADINGS)])
    rows = list(zip(*(column for column in zip(*rows, strict=True) if any(column[1:])), strict=True))
    return "\n".join(f"| {' | '.join(row)} |" for row in (rows[0], ["---"] * len(rows[0]), *rows[1:]))


def ratios(runs):
    """Taken within each run, since the machine's speed drifts."""
    pairs = ((REDIS, BOARDGAME), (REDIS, VIEWS), (REDIS, FLOOR), (EMBEDDED, REDIS))
    return "\n".join(f"- {a} ÷ {b}: {_cell([run[a]['cpu'] / run[b]['cpu'] for run in runs], 2)}" for a, b in pairs)


def plot(runs, path):
    from matplotlib import pyplot

    figure, axes = pyplot.subplots(1, 2, figsize=(10, 4), sharey=True, layout="constrained")
    for pane, key in zip(axes, ("p50", "p99"), strict=True):
        for server, marker in zip(SERVERS, "osx+^d", strict=True):
            points = [[run[name] for run in runs if name in run] for name in runs[0] if name.startswith(server)]
            rates, delays = ([median(each[figure] for each in point) for point in points] for figure in ("rate", key))
            pane.plot(rates, delays, marker=marker, label=server, linewidth=2.5 if server == REDIS else 1.2)
        pane.set(title=key, xlabel="Moves a second", yscale="log")
        pane.yaxis.set_major_formatter("{x:g}")
        pane.grid(alpha=0.3)
    axes[0].set_ylabel("From a move to all four views, ms")
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False)
    figure.savefig(path, dpi=90, metadata={"Software": None})


def _cell(values, places=None):
    if not (values := [value for value in values if value is not None]):
        return ""
    places = places or int(median(values) < 20)
    middle, least, most = (f"{pick(values):,.{places}f}" for pick in (median, min, max))
    return middle if least == most else f"{middle} ({least}–{most})"
