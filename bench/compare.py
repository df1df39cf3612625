"""Times rf-exp and its peers in turn, and prints the table of targets."""

import argparse
import json
import math
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import astuple, dataclass, replace
from importlib.metadata import version
from pathlib import Path
from statistics import geometric_mean, median

import draws
import specs
from sides import ROOT, Sides, provenance

# One window's forward pass through paper-cnn by direct arithmetic, and its first layer's part.
PAPER_FIRST_FLOP = 2 * 1016 * 9 * 4 * 64
PAPER_FLOP = PAPER_FIRST_FLOP + 2 * (
    500 * 9 * 64 * 32 + 242 * 9 * 32 * 16 + 1936 * 256 + 256 * 12
)
AVX2 = {
    "RF_EXP_KERNEL": "avx2",
    "ATEN_CPU_CAPABILITY": "avx2",
    "ONEDNN_MAX_CPU_ISA": "AVX2",
    "MKL_ENABLE_INSTRUCTIONS": "AVX2",
}
LARGE_DRAW_FLOP = 200e6
HEADER = "| Work | rf-exp | Peer | Ratio | Target | Met | Share of peak, rf-exp / peer |\n|---|--:|--:|--:|--:|---|--:|"


@dataclass(frozen=True)
class Race:
    """Both sides' windows a second, and the windows a second of direct arithmetic at the peak."""

    ours: float
    peer: float
    peak: float

    def ratio(self) -> float:
        return self.ours / self.peer

    def line(self, work: str, target: float) -> str:
        shares = f"{self.ours / self.peak:.0%} / {self.peer / self.peak:.0%}"
        return line(
            work,
            f"{self.ours:,.0f} windows/s",
            f"{target:g}x",
            self.ratio() >= target,
            f"{self.peer:,.0f} | {self.ratio():.1f}x",
            shares,
        )


def line(
    work: str, ours: str, target: str, met: bool, peer: str = "|", shares: str = ""
) -> str:
    return (
        f"| {work} | {ours} | {peer} | {target} | {'yes' if met else 'NO'} | {shares} |"
    )


def training_flop(forward: int, first_layer: int) -> int:
    """The backward pass is twice the forward one, but the first layer's input needs no gradient."""
    return 3 * forward - first_layer


@dataclass(frozen=True)
class Table:
    """Each public method measures one choice of --rows, and yields its lines."""

    sides: Sides
    rounds: int
    onnx_python: str

    def _race(
        self, ours: Callable[[], float], peer: Callable[[], float], peak: float
    ) -> Race:
        turns = [(ours(), peer()) for _ in range(self.rounds)]
        return Race(median(t[0] for t in turns), median(t[1] for t in turns), peak)

    def _train_paper_cnn(self, sides: Sides) -> Race:
        spec = specs.paper_cnn(sides.folder, epochs=5)
        peak = sides.peak() / training_flop(PAPER_FLOP, PAPER_FIRST_FLOP)
        return self._race(
            lambda: sides.training_rate(spec), lambda: sides.peer("train", 2), peak
        )

    def paper(self) -> Iterator[str]:
        yield self._train_paper_cnn(self.sides).line("Train `paper-cnn`", 4)

    def avx2(self) -> Iterator[str]:
        race = self._train_paper_cnn(replace(self.sides, environment=AVX2))
        yield race.line("Train `paper-cnn`, both sides held to AVX2", 3)

    def hyper(self) -> Iterator[str]:
        peak, races, large = self.sides.peak(), [], []
        print(HEADER, file=sys.stderr)
        for index, draw in enumerate(draws.load()):
            peer, flop = self.sides.peer(str(index), 0.5), draws.layer_flop(draw)
            # About two seconds, if the target is met.
            epochs = math.ceil(20 * peer / specs.TRAINING_WINDOWS)
            ours = self.sides.training_rate(
                specs.hyper_cnn(self.sides.folder, draw, epochs)
            )
            races.append(
                race := Race(ours, peer, peak / training_flop(sum(flop), flop[0]))
            )
            if is_large := sum(flop) >= LARGE_DRAW_FLOP:
                large.append(race)
            print(
                race.line(
                    f"Draw {index}, {sum(flop) / 1e6:,.0f} MFLOP", 10 if is_large else 2
                ),
                file=sys.stderr,
            )
        mean = Race(
            *(
                geometric_mean(column)
                for column in zip(*map(astuple, races), strict=True)
            )
        )
        yield mean.line(f"Train `hyper-cnn`, geometric mean of {len(races)} draws", 10)
        yield min(large, key=Race.ratio).line(
            f"The worst of the {len(large)} draws of 200 MFLOP or more", 10
        )
        yield min(races, key=Race.ratio).line("The worst of all draws", 2)

    def predict(self) -> Iterator[str]:
        sides = self.sides
        model = sides.experiment(specs.paper_cnn(sides.folder, epochs=1))
        recording = specs.write_noise(sides.folder / "long.cf32", 100_000 * 1024)

        def ours() -> float:
            output, seconds = sides.command(
                "predict",
                model,
                recording,
                "--rate",
                int(specs.SAMPLE_RATE_HZ),
                "--json",
            )
            return float(json.loads(output)["recordings"][0]["windows"] / seconds)

        def peer() -> float:
            pytorch, onnx = (
                sides.peer("pytorch-predict", 1),
                sides.peer("onnx-predict", 1, self.onnx_python),
            )
            print(
                f"PyTorch {pytorch:,.0f}, ONNX Runtime {onnx:,.0f} windows/s",
                file=sys.stderr,
            )
            return max(pytorch, onnx)

        race = self._race(ours, peer, sides.peak() / PAPER_FLOP)
        yield race.line(
            "`predict` with `paper-cnn`, against the faster of PyTorch and ONNX Runtime",
            2,
        )

    def source(self) -> Iterator[str]:
        rate = median(
            self.sides.go_benchmark(
                "./cmd/rf-exp", "SourceToModel", "windows/s", f"-count={self.rounds}"
            )
        )
        yield line(
            "Source to a model that does nothing",
            f"{rate:,.0f} windows/s",
            "50,000",
            rate >= 50_000,
        )

    def steps(self) -> Iterator[str]:
        for work, fields in specs.STEPS.items():
            spec = specs.paper_cnn(self.sides.folder, epochs=3) | fields
            rate = self.sides.training_rate(spec)
            yield f"| {work} | {rate:,.0f} windows/s | | | | | |"

    def vet(self) -> Iterator[str]:
        seconds, name = max(
            (median(self.sides.command("vet", spec)[1] for _ in range(5)), spec.name)
            for spec in ROOT.glob("experiments/*.cue")
        )
        yield line(
            f"`vet` of the slowest experiment, `{name}`",
            f"{seconds * 1000:.0f} ms",
            "200 ms",
            seconds <= 0.2,
        )

    def search(self) -> Iterator[str]:
        record = provenance(self.sides.experiment(specs.search(self.sides.folder)))[
            "searches"
        ][0]
        share = 1 - record["epoch_seconds"] / record["seconds"]
        work = f"A search's time outside training and validation, of {record['seconds']:.0f} s"
        yield line(work, f"{share:.1%}", "under 5%", share < 0.05)


ROWS: dict[str, Callable[[Table], Iterator[str]]] = {
    row.__name__: row
    for row in (
        Table.paper,
        Table.hyper,
        Table.predict,
        Table.avx2,
        Table.source,
        Table.steps,
        Table.vet,
        Table.search,
    )
}


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument(
        "--rows", nargs="+", choices=ROWS, default=list(ROWS), help="what to measure"
    )
    parser.add_argument(
        "--rounds",
        type=positive,
        default=3,
        help="turns for each side; a draw gets one",
    )
    parser.add_argument(
        "--threads", type=positive, default=2, help="for the peers, and GOMAXPROCS"
    )
    parser.add_argument("--onnx-python", required=True, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    # Plugins are processes: hold them all to the same cores.
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: arguments.threads])

    with tempfile.TemporaryDirectory() as folder:
        sides = Sides(Path(folder), arguments.threads)
        sides.build()
        table, lines = Table(sides, arguments.rounds, arguments.onnx_python), []
        for row in arguments.rows:
            for measured in ROWS[row](table):
                print(measured, file=sys.stderr)
                lines.append(measured)
        machine = (
            f"{arguments.threads} threads, a peak of {sides.peak() / 1e9:.0f} GFLOP/s"
        )
    print(f"PyTorch {version('torch')}, float32, {machine}\n", HEADER, *lines, sep="\n")


if __name__ == "__main__":
    main()
