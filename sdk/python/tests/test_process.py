"""A plugin's life under the runner: its errors, its output and its end."""

import json
import os
import signal
import subprocess

import pytest
from conftest import wait_for


def feature(user, apply="return batch.data", build="pass"):
    user.write(
        "step.py",
        f"""
        #!/usr/bin/env python3
        import ctypes, os, subprocess, sys, time
        import numpy as np
        import rf_exp

        def apply(batch):
            {apply}

        def build(request):
            {build}
            return rf_exp.Step(request.input, apply)

        schema = "#Config: gain: *1 | number"
        rf_exp.serve(rf_exp.Feature(name="step", summary="A step", schema=schema, build=build))
        """,
    )
    user.spec(features=[{"use": "./step.py", "gain": 2}])


def is_alive(pid):
    state = subprocess.run(
        ["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True, check=False
    ).stdout.strip()
    return state[:1] not in ("", "Z")


def test_an_error_arrives_with_its_traceback(user):
    feature(user, "return {}['größe']")
    output = user.run(status=1)
    assert "feature \"step\": KeyError: 'größe'" in output
    assert 'step.py", line 7, in apply' in output
    assert "_service.py" not in output


def test_a_config_error_blames_the_field(user):
    feature(user, build="raise rf_exp.ConfigError('gain', 'too loud; lower it')")
    output = user.run(status=2)
    assert "features[0].gain: too loud; lower it" in output
    assert "Traceback" not in output


@pytest.mark.parametrize(
    ("apply", "cause"),
    [
        (
            "return batch.data[0]",
            "apply gave the shape (64, 2, 1), and must give (32, 64, 2, 1)",
        ),
        ("pass", "apply returned None"),
        ("return batch.data * 1j", "apply gave complex values"),
        ("batch.data[0] = 0", "read-only"),
        ("sys.exit(3)", "SystemExit: 3"),
        ("ctypes.string_at(0)", "line 7 in apply"),
    ],
)
def test_a_fault_is_named(user, apply, cause):
    feature(user, apply)
    output = user.run(status=1)
    assert 'feature "step"' in output
    assert cause in output


def test_batches_are_views_and_prints_are_harmless(user):
    feature(
        user,
        "print('x' * 99999); ctypes.CDLL(None).puts(b'y' * 99999); assert not batch.data.flags.owndata; "
        "assert set(batch.rows['valid']) == {64} and set(batch.rows['sample_rate_hz']) == {1e6}; "
        "assert set(batch.rows['recording']) <= {0, 1} and batch.rows['offset'].max() < 12800; "
        "return batch.data",
    )
    assert "xxx" not in user.run()
    through_python = user.read("results")["runs"][0]
    user.run(features=[])
    assert through_python["epochs"] == user.read("results")["runs"][0]["epochs"]


def test_libraries_are_held_to_the_thread_limit(user):
    feature(
        user,
        build="import threadpoolctl; assert {p['num_threads'] for p in threadpoolctl.threadpool_info()} == {1}",
    )
    user.environment["GOMAXPROCS"] = "1"
    user.run()
    assert user.plugin_used("feature")["threads"] == 1


def test_the_plugin_is_asked_to_end(user):
    feature(user, build="import atexit; atexit.register(os.mkdir, 'ended')")
    user.rf_exp("vet", "spec.json", "--allow-plugin", "step.py")
    assert (user.folder / "ended").exists()


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_no_process_outlives_the_runner(user, ending):
    feature(
        user,
        "child = subprocess.Popen(['sleep', '600']); open('pids', 'w').write(f'{os.getpid()} {child.pid}')\n"
        "            try: time.sleep(600)\n"
        "            finally: os.mkdir('interrupted')",
    )
    pids = user.folder / "pids"
    with user.start("run", "spec.json") as runner:
        wait_for(lambda: pids.exists() and pids.read_text())
        os.kill(runner.pid, ending)
        runner.communicate()
    wait_for(lambda: not any(map(is_alive, pids.read_text().split())))
    if ending == signal.SIGINT:
        assert runner.returncode == 130
        assert (user.folder / "interrupted").exists()


@pytest.mark.parametrize("name", ["torch", "hdf5"])
def test_describe_loads_no_large_library(user, installed, name):
    done = subprocess.run(
        [installed / f"bin/rf-exp-plugin-{name}", "describe"],
        env=user.environment | {"PYTHONPROFILEIMPORTTIME": "1"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert json.loads(done.stdout)["plugins"][0]["name"] == name
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert loaded & {"numpy", "torch", "h5py", "grpc"} == {"numpy"}
