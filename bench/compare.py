"""Times `rf-exp run` and tuned PyTorch in turn, and prints their medians and ratios."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from importlib.metadata import version
from pathlib import Path
from statistics import median

BENCH = Path(__file__).resolve().parent
# Without these glibc returns PyTorch's large tensors to the system after each step.
TUNED_MALLOC = {
    "MALLOC_MMAP_MAX_": "0",
    "MALLOC_TRIM_THRESHOLD_": "8000000000",
    "MALLOC_TOP_PAD_": "268435456",
}


def run(command: list[object], environment: dict[str, str]) -> str:
    words = [str(word) for word in command]
    done = subprocess.run(
        words,
        cwd=BENCH.parent,
        env=os.environ | environment,
        capture_output=True,
        text=True,
        check=False,
    )
    if done.returncode != 0:
        sys.exit(f"{' '.join(words)} failed:\n{done.stderr}")
    return done.stdout


def time_peer(threads: int, steps: int) -> dict[str, float]:
    peer = [sys.executable, BENCH / "peer.py"]
    return {
        f"PyTorch, {layout}": float(run([*peer, layout, threads, steps], TUNED_MALLOC))
        for layout in ("channels-first", "channels-last")
    }


def time_ours(binary: Path, threads: int, epochs: int) -> dict[str, float]:
    # A fresh cache, or the run would resume from the last round's checkpoint.
    with tempfile.TemporaryDirectory() as folder:
        out, spec = Path(folder, "out"), BENCH / "paper-cnn.cue"
        start = time.perf_counter()
        run(
            [binary, "run", spec, "--out", out, "--set", f"train.epochs={epochs}"],
            {"RF_EXP_CACHE": str(Path(folder, "cache")), "GOMAXPROCS": str(threads)},
        )
        wall_seconds = time.perf_counter() - start
        record = json.loads((out / "provenance.json").read_text())["runs"][0]
    return {
        "rf-exp, training passes": record["train_windows"] / record["train_seconds"],
        "rf-exp, whole command": record["train_windows"] / wall_seconds,
    }


def print_table(rates: dict[str, list[float]]) -> None:
    peer = max(
        median(values) for name, values in rates.items() if name.startswith("PyTorch")
    )
    print(
        "| Training paper-cnn | Median windows/s | Range | Ratio |\n|---|--:|--:|--:|"
    )
    for name, values in rates.items():
        spread = f"{min(values):,.0f} to {max(values):,.0f}"
        print(
            f"| {name} | {median(values):,.0f} | {spread} | {median(values) / peer:.2f}x |"
        )


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument(
        "--rounds", type=positive, default=3, help="turns for each side"
    )
    parser.add_argument(
        "--epochs", type=positive, default=10, help="rf-exp's epochs in a turn"
    )
    parser.add_argument(
        "--steps", type=positive, default=40, help="PyTorch's batches in a turn"
    )
    parser.add_argument(
        "--threads", type=positive, default=2, help="for PyTorch, and GOMAXPROCS"
    )
    arguments = parser.parse_args()
    if hasattr(
        os, "sched_setaffinity"
    ):  # Plugins are processes: hold them all to the same cores.
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: arguments.threads])

    rates: dict[str, list[float]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        binary = Path(folder, "rf-exp")
        run(["go", "build", "-o", binary, "./cmd/rf-exp"], {})
        for turn in range(arguments.rounds):
            measured = time_peer(arguments.threads, arguments.steps)
            measured |= time_ours(binary, arguments.threads, arguments.epochs)
            for name, rate in measured.items():
                print(
                    f"round {turn + 1}: {name}: {rate:,.0f} windows/s", file=sys.stderr
                )
                rates[name].append(rate)
    print(f"PyTorch {version('torch')}, float32, {arguments.threads} threads\n")
    print_table(rates)


if __name__ == "__main__":
    main()
