"""Time against size, a panel for each family."""
from pathlib import Path

from cases import Series
from tools import Run

STYLES = {"Warrant": ("#0072b2", "o"), "ABC": ("#d55e00", "s"), "Spin": ("#009e73", "^")}


def draw(curves: dict[Series, dict[str, list[Run]]], cap: float, path: Path) -> None:
    # Imported late: a child's peak memory counts what its parent held when it started.
    from matplotlib.figure import Figure
    from matplotlib.ticker import NullLocator

    columns = min(4, len(curves))
    rows = -(-len(curves) // columns)
    figure = Figure(figsize=(max(2.9 * columns, 6), 2.3 * rows + 0.5), layout="constrained")
    legend = {}
    for index, (series, by_tool) in enumerate(curves.items()):
        axes = figure.add_subplot(rows, columns, index + 1, xscale="log", yscale="log", ylim=(0.002, 2 * cap))
        axes.axhline(cap, color="grey", linewidth=0.5)
        for tool, runs in by_tool.items():
            colour, marker = STYLES[tool]
            decided = [run for run in runs if not run.failure]
            legend[tool], = axes.plot([run.case.size for run in decided], [run.seconds for run in decided],
                                      color=colour, marker=marker, markersize=4)
            failed = [run.case.size for run in runs if run.failure not in ("", "skipped")]
            axes.plot(failed, [cap] * len(failed), color=colour, marker=marker, fillstyle="none", linestyle="")
        sizes = sorted({run.case.size for runs in by_tool.values() for run in runs})
        axes.set_title(str(series), fontsize=10)
        axes.set_xticks(sizes, labels=map(str, sizes))
        axes.xaxis.set_minor_locator(NullLocator())
        axes.tick_params(labelsize=8)
        if index == 0:
            first = axes
    first.legend(legend.values(), legend.keys(), fontsize=8)
    figure.supxlabel("size (a hollow mark is a run that gave no verdict)", fontsize=10)
    figure.supylabel("seconds", fontsize=10)
    figure.savefig(path, dpi=90)
