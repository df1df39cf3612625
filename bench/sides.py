"""Runs the two sides of a comparison: the rf-exp command, and the peers."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
# Without these glibc returns PyTorch's large tensors to the system after each step.
TUNED_MALLOC = {
    "MALLOC_MMAP_MAX_": "0",
    "MALLOC_TRIM_THRESHOLD_": "8000000000",
    "MALLOC_TOP_PAD_": "268435456",
}


@dataclass(frozen=True)
class Sides:
    # Holds the binary, the recordings and the results.
    folder: Path
    threads: int
    environment: dict[str, str] = field(default_factory=dict)

    def run(self, *command: object, **environment: str) -> str:
        words = [str(word) for word in command]
        environment |= self.environment | {"GOMAXPROCS": str(self.threads)}
        done = subprocess.run(
            words,
            cwd=ROOT,
            env=os.environ | environment,
            capture_output=True,
            text=True,
            check=False,
        )
        if done.returncode != 0:
            sys.exit(f"{' '.join(words)} failed:\n{done.stdout}{done.stderr}")
        return done.stdout

    def build(self) -> None:
        self.run("go", "build", "-o", self.folder / "rf-exp", "./cmd/rf-exp")

    def peer(self, work: str, seconds: float, python: str = sys.executable) -> float:
        """The windows a second of one of peer.py's works."""
        script = ROOT / "bench/peer.py"
        return float(
            self.run(python, "-B", script, self.threads, seconds, work, **TUNED_MALLOC)
        )

    def command(self, *arguments: object) -> tuple[str, float]:
        """The output and wall seconds of rf-exp. Its cache is empty, so nothing resumes."""
        with tempfile.TemporaryDirectory(dir=self.folder) as cache:
            start = time.perf_counter()
            output = self.run(self.folder / "rf-exp", *arguments, RF_EXP_CACHE=cache)
            return output, time.perf_counter() - start

    def experiment(self, spec: dict[str, Any]) -> Path:
        """Runs a spec, and returns the folder of its results."""
        place = Path(tempfile.mkdtemp(dir=self.folder))
        (place / "spec.json").write_text(json.dumps(spec))
        self.command("run", place / "spec.json", "--out", place / "out")
        return place / "out"

    def training_rate(self, spec: dict[str, Any]) -> float:
        """Windows a second in the training passes, with their reading and features."""
        record = provenance(self.experiment(spec))["runs"][0]
        return float(record["train_windows"] / record["train_seconds"])

    def go_benchmark(
        self, package: str, name: str, unit: str, *flags: str
    ) -> list[float]:
        output = self.run("go", "test", package, "-run", "^$", "-bench", name, *flags)
        values = [float(v) for v in re.findall(rf"(\S+) {unit}", output)]
        if not values:
            sys.exit(f"{package} has no benchmark {name} that reports {unit}")
        return values

    def peak(self) -> float:
        """FLOP/s on all threads: those times the best that one reaches in a matrix product."""
        kernel = "./plugins/models/internal/kernel"
        rates = self.go_benchmark(
            kernel, "Peak", "GFLOP/s", "-benchtime=10x", "-count=300"
        )
        return self.threads * max(rates) * 1e9


def provenance(results: Path) -> Any:
    return json.loads((results / "provenance.json").read_text())
