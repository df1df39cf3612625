"""Runs the code of docs/python.md as it is printed."""

import re
import subprocess
import sys

from conftest import ROOT


def write_manual(user):
    """Writes each block that follows a line with only a file's name."""
    manual = (ROOT / "docs/python.md").read_text()
    for name, code in re.findall(
        r"^`(\S+)`:\n\n```\w+\n(.*?)^```", manual, re.MULTILINE | re.DOTALL
    ):
        user.write(name, code)


def test_a_plugin_of_each_kind_runs_in_one_experiment(user):
    write_manual(user)
    user.rf_exp("run", "tones.cue", "--out", "out")
    run = user.read("results")["runs"][0]
    assert (run["model"], run["parameters"], run["simulated"]) == ("linear", 130, True)
    assert [c["name"] for c in run["test"]["classes"]] == ["high", "low"]
    assert run["test"]["accuracy"] > 0.95
    assert user.plugin_used("model")["files"] == ["linear.py"]


def test_its_test_passes(user):
    write_manual(user)
    command = [sys.executable, "-m", "pytest", "-q", "test_spectrum.py"]
    subprocess.run(command, cwd=user.folder, env=user.environment, check=True)
