"""Draw a run of run_peers.py with matplotlib: chart.py RUN.csv CHART.svg"""

import sys
from pathlib import Path

from matplotlib import pyplot

from ours import ROWS
from ratios import stored_rows


def main(source: str, target: str) -> None:
    times = {(row.workload, row.peer): row.resident_ms for row in stored_rows(Path(source))}
    best: dict[str, float] = {}
    for (workload, peer), ms in times.items():
        if peer not in ROWS:
            best[workload] = min(ms, best.get(workload, ms))
    names = sorted(best, key=lambda name: times[name, "mat2cuda-fast"] / best[name])
    pyplot.rcParams["svg.fonttype"] = "none"
    figure, axes = pyplot.subplots(figsize=(8, 6), layout="constrained")
    for number, (peer, flags) in enumerate(ROWS.items()):
        places = [place + 0.28 * (number - 1) for place in range(len(names))]
        ratios = [best[name] / times[name, peer] for name in names]
        bars = axes.barh(places, ratios, 0.28, label=" ".join(flags) or "default")
        axes.bar_label(bars, fmt="%.2f", fontsize=7, padding=2)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set_yticks(range(len(names)), names)
    axes.invert_yaxis()
    axes.set_xlabel("Speed over the best peer, with the data on the GPU")
    axes.legend(loc="lower right")
    figure.savefig(target, metadata={"Date": None})


if __name__ == "__main__":
    main(*sys.argv[1:])
