"""Builds rf-exp and installs the SDK once, and gives each test a folder in which to be a user."""

import json
import os
import shutil
import subprocess
import sys
import textwrap
import time
from pathlib import Path

import numpy as np
import pytest

SDK = Path(__file__).parents[1]
ROOT = SDK.parents[1]


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def pip_install(project, target):
    """Installs a copy of a project, since pip leaves its work in the project's folder."""
    copy = target.with_name(f"{project.name}-copy")
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(project, copy, ignore=shutil.ignore_patterns("build", "*.egg-info"))
    options = [
        "--quiet",
        "--no-index",
        "--no-deps",
        "--no-build-isolation",
        "--upgrade",
    ]
    subprocess.run(
        [sys.executable, "-m", "pip", "install", *options, "--target", target, copy],
        check=True,
    )


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """The folder with the installed SDK. Its bin holds rf-exp and the SDK's plugins."""
    target = tmp_path_factory.mktemp("install") / "site-packages"
    pip_install(SDK, target)
    subprocess.run(
        ["go", "build", "-o", target / "bin/rf-exp", "./cmd/rf-exp"],
        cwd=ROOT,
        check=True,
    )
    return target


class User:
    """A working folder, with a cache of its own."""

    def __init__(self, folder, installed):
        self.folder, self.program = folder, installed / "bin/rf-exp"
        path = [installed / "bin", Path(sys.executable).parent, os.environ["PATH"]]
        self.environment = os.environ | {
            "PATH": os.pathsep.join(map(str, path)),
            "PYTHONPATH": str(installed),
            "RF_EXP_CACHE": str(folder / ".cache"),
            "RF_EXP_PLUGIN_PATH": "",
            "XDG_CONFIG_HOME": str(folder / ".config"),
        }
        self.environment.pop("PYTHONDONTWRITEBYTECODE", None)

    def write(self, name, text):
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(textwrap.dedent(text).lstrip("\n"))
        if file.read_text().startswith("#!"):
            file.chmod(0o755)
        return file

    def edit(self, name, old, new):
        """Changes a file but not its time, as a quick edit may seem to."""
        file = self.folder / name
        before, text = file.stat(), file.read_text()
        assert old in text
        file.write_text(text.replace(old, new))
        os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))

    def start(self, *arguments):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.Popen(
            [self.program, *arguments], cwd=self.folder, env=self.environment, **pipes
        )

    def rf_exp(self, *arguments, status=0):
        """Returns all that the command prints."""
        with self.start(*arguments) as process:
            try:
                output, _ = process.communicate(timeout=600)
            finally:
                process.kill()
        assert process.returncode == status, output
        return output

    def spec(self, **fields):
        """Writes spec.json. By default it tells a low tone from a high one, in windows of 64 samples."""
        recordings = []
        for name, cycles in {"low": 0.05, "high": 0.25}.items():
            noise = np.random.default_rng(len(name)).normal(0, 0.2, (2, 12800))
            samples = (
                np.exp(2j * np.pi * cycles * np.arange(12800))
                + noise[0]
                + 1j * noise[1]
            )
            samples.astype(np.complex64).tofile(self.folder / f"{name}.cf32")
            recordings.append(
                {
                    "path": f"{name}.cf32",
                    "sampleRateHz": 1e6,
                    "labels": {"protocol": name},
                }
            )
        default = {
            "source": {"use": "files", "recordings": recordings},
            "windows": {"length": 64},
            "split": {"by": "time"},
            "task": {"use": "protocol"},
            "model": {
                "use": "baseline-cnn",
                "filters": 4,
                "size": 4,
                "units": 8,
                "rate": 0.01,
            },
            "train": {"epochs": 2, "batch": 32},
        }
        self.write("spec.json", json.dumps(default | fields))

    def run(self, *arguments, status=0, **fields):
        if fields:
            self.spec(**fields)
        return self.rf_exp(
            "run", "spec.json", "--out", "out", *arguments, status=status
        )

    def read(self, name):
        return json.loads((self.folder / "out" / f"{name}.json").read_text())

    def plugin_used(self, kind, run=0):
        """A plugin's entry in the provenance, with the files by their names in the folder."""
        plugins = self.read("provenance")["runs"][run]["plugins"]
        used = next(plugin for plugin in plugins if plugin["kind"] == kind)
        files = [
            os.path.relpath(file["path"], self.folder) for file in used.get("files", [])
        ]
        return used | {"files": sorted(files)}


@pytest.fixture
def user(tmp_path, installed):
    return User(tmp_path, installed)
