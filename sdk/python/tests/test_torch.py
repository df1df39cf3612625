"""The torch plugin, with a user's modules."""

import json
import shutil
import signal

import pytest
import torch
from conftest import ROOT, wait_for

DEVICES = ["cpu", "cuda"] if torch.cuda.is_available() else ["cpu"]
NET = """
    import os, random, time
    import torch
    from torch import nn

    class Net(nn.Module):
        def __init__(self, shape, classes, width=8):
            super().__init__()
            self.conv, self.norm = nn.Conv1d(shape[0], width, 5), nn.BatchNorm1d(width)
            self.drop, self.head = nn.Dropout(0.2), nn.LazyLinear(classes)
            self.register_buffer("steps", torch.tensor(0))

        def forward(self, x):
            from mine.parts import pool
            if self.training:
                self.steps += 1
                x *= random.uniform(0.9, 1.1)
                if self.steps == 20 and os.path.exists("pause"):
                    os.mkdir("paused")
                    time.sleep(600)
            return self.head(self.drop(self.norm(pool(self.conv(x)))))
"""
MODEL = {
    "use": "torch",
    "file": "mine/net.py",
    "class": "Net",
    "channelsFirst": True,
    "rate": 0.02,
}


def write_net(user, device="cpu"):
    user.write("mine/__init__.py", "")
    user.write("mine/net.py", NET)
    user.write("mine/parts.py", "def pool(x): return x.relu().mean(2)")
    # Of 401 windows 241 train, so the last batch has one.
    user.spec(
        model=MODEL | {"device": device},
        windows={"length": 32, "count": 401},
        train={"epochs": 4, "batch": 16},
    )


def test_a_search_runs_anew_when_an_imported_file_is_edited(user):
    shutil.copytree(ROOT / "examples/torch", user.folder, dirs_exist_ok=True)

    def search():
        output = user.rf_exp(
            "run", "search.cue", "--out", "out", "--set", "windows.count=600"
        )
        return output, user.read("results")

    _, first = search()
    assert (
        len({json.dumps(trial["values"]) for trial in first["searches"][0]["trials"]})
        == 5
    )
    assert user.plugin_used("model")["files"] == ["blocks.py", "resnet.py"]
    assert user.plugin_used("model")["versions"]["torch"].startswith(
        torch.__version__[:4]
    )
    checkpoints = set((user.folder / ".cache/runs").iterdir())
    assert search()[1] == first
    assert set((user.folder / ".cache/runs").iterdir()) == checkpoints

    user.edit("blocks.py", "x + self", "x - self")
    _, edited = search()
    for before, after in zip(
        first["searches"][0]["trials"], edited["searches"][0]["trials"], strict=True
    ):
        assert before["values"] == after["values"]
        assert before["rungs"] != after["rungs"]


@pytest.mark.parametrize("device", DEVICES)
def test_a_resumed_run_gives_the_same_bytes(user, device):
    write_net(user, device)
    user.run()
    run = user.read("results")["runs"][0]
    assert run["windows"]["train"] % 16 == 1
    assert run["parameters"] == (2 * 5 + 1) * 8 + 2 * 8 + (8 + 1) * 2
    assert run["test"]["accuracy"] > 0.9
    (user.folder / "out").rename(user.folder / "whole")
    shutil.rmtree(user.folder / ".cache")

    pause = user.write("pause", "")
    with user.start("run", "spec.json", "--out", "out") as runner:
        wait_for((user.folder / "paused").exists)
        runner.send_signal(signal.SIGINT)
        runner.communicate()
    pause.unlink()
    assert "resuming after epoch 1" in user.run()
    (weights,) = user.folder.glob("out/**/weights")
    for file in ["results.json", weights.relative_to(user.folder / "out")]:
        assert (user.folder / "out" / file).read_bytes() == (
            user.folder / "whole" / file
        ).read_bytes()


def test_predict_outlives_the_modules_files(user):
    write_net(user)
    user.run()
    assert user.plugin_used("model")["files"] == [
        "mine/__init__.py",
        "mine/net.py",
        "mine/parts.py",
    ]

    def predict():
        output = user.rf_exp(
            "predict", "out", "low.cf32", "high.cf32", "--rate", "1e6", "--json"
        )
        return json.loads(output[output.index("{") :])["recordings"]

    before = predict()
    assert {r["path"].split("/")[-1]: r["class"] for r in before} == {
        "low.cf32": "low",
        "high.cf32": "high",
    }
    user.edit("mine/parts.py", "x.relu()", "x.tanh()")
    assert predict() == before
    shutil.rmtree(user.folder / "mine")
    assert predict() == before


def test_vet_runs_the_module_only_with_leave(user):
    write_net(user)
    assert "--allow-plugin" in user.rf_exp("vet", "spec.json", status=2)
    assert "conv Conv1d" in user.rf_exp(
        "vet", "spec.json", "--allow-plugin", "mine/net.py"
    )


def test_a_missing_gpu_is_a_clear_error(user):
    write_net(user)
    user.environment["CUDA_VISIBLE_DEVICES"] = ""
    output = user.run("--set", "model.device=cuda", status=2)
    assert "model.device: PyTorch" in output
    assert 'or set device: "cpu"' in output


def test_an_error_in_training_arrives_with_its_traceback(user):
    write_net(user)
    user.edit("mine/net.py", "self.steps += 1", "self.stops += 1")
    output = user.run(status=1)
    assert "AttributeError: 'Net' object has no attribute 'stops'" in output
    assert 'net.py", line 15, in forward' in output


@pytest.mark.parametrize("device", DEVICES)
def test_an_error_in_the_backward_pass_arrives_too(user, device):
    write_net(user, device)
    user.edit("mine/parts.py", "x.relu()", "x.exp().mul_(2)")
    assert "modified by an inplace operation" in user.run(status=1)


def test_it_passes_plugin_check(user):
    write_net(user)
    fields = [f"--set={name}={MODEL[name]}" for name in ("file", "class")]
    user.rf_exp("plugin", "check", "torch", *fields, "--set=channelsFirst=true")
