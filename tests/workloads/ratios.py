"""How mat2cuda's rows compare with the best peer's."""

import csv
import statistics
from dataclasses import dataclass
from pathlib import Path

STORED = Path(__file__).with_name("peers-h100.csv")


@dataclass
class Row:
    workload: str
    peer: str
    resident_ms: float
    host_ms: float
    array_bytes: int = 0


def stored_rows(path: Path = STORED) -> list[Row]:
    with path.open() as file:
        rows = csv.DictReader(file)
        return [Row(r["workload"], r["peer"], float(r["resident_ms"]), float(r["host_ms"])) for r in rows]


def table(ours: list[Row], peers: list[Row], bytes_per_ms: float) -> str:
    """A ratio above 1 is a win. The floor is the time to read the inputs and write the outputs once."""
    source = "this run" if peers else f"{STORED.name}, NOT this run"
    peers = peers or stored_rows()
    lines = [f"Ratios to the best peer, with the peers' times from {source}"]
    lines.append(f"{'':<38}{'floor ms':>9}{'resident':>10}{'ratio':>7}{'host':>10}{'ratio':>8}")
    ratios: dict[str, list[tuple[float, float]]] = {}
    for row in ours:
        if rivals := [peer for peer in peers if peer.workload == row.workload]:
            resident = min(peer.resident_ms for peer in rivals) / row.resident_ms
            host = min(peer.host_ms for peer in rivals) / row.host_ms
            ratios.setdefault(row.peer, []).append((resident, host))
            lines.append(
                f"{row.workload:<20}{row.peer:<18}{row.array_bytes / bytes_per_ms:>9.3f}"
                f"{row.resident_ms:>10.3f}{resident:>7.2f}{row.host_ms:>10.3f}{host:>8.2f}"
            )
    means = []
    for name, pairs in ratios.items():
        resident, host = (statistics.geometric_mean(column) for column in zip(*pairs, strict=True))
        means.append(f"{name} {resident:.2f}x, {host:.2f}x ({len(pairs)})")
    return "\n".join([*lines, f"Geometric means, resident and host: {'; '.join(means)}"])
