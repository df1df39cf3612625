"""The torch plugin's networks, called directly."""

import io
import pickle
import runpy
import sys

import numpy as np
import onnxruntime
import pytest
import torch
from conftest import ROOT
from rf_exp import ConfigError, Head, ModelRequest, testing
from rf_exp.plugins.torch import module, papers

TRAINING = {"device": "cpu", "optimizer": "adam", "rate": 0.001}
HYPER = {
    "activation": "tanh",
    "blocks": [
        {"filters": 16, "size": 16, "dropout": 0.15, "pool": 5, "stride": 3},
        {"filters": 8, "size": 5, "dropout": 0, "pool": 4, "stride": 5},
    ],
    "dense": [{"units": 10, "dropout": 0.3}],
}
BASELINE = {"filters": 64, "size": 16, "pool": 8, "units": 128}
SOURCE = """
from torch import nn
def Dense(shape, classes, inputs=32): return nn.Sequential(nn.Flatten(), nn.Linear(inputs, classes))
def Wide(): return nn.Sequential(nn.Flatten(), nn.Linear(32, 9))
def Bare(): return nn.Sequential(nn.Flatten(), nn.AdaptiveAvgPool1d(3))
def Number(): return 3
"""

pytestmark = pytest.mark.filterwarnings(
    "ignore:.*padding='same'", "ignore::DeprecationWarning"
)


def request(config, shape, classes=3):
    return ModelRequest(
        TRAINING | config, shape, Head("task", [str(c) for c in range(classes)])
    )


@pytest.fixture
def own(tmp_path, monkeypatch):
    """Builds a module of SOURCE."""
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "random.py").write_text(SOURCE)
    default = {
        "file": str(tmp_path / "random.py"),
        "class": "Dense",
        "args": {},
        "channelsFirst": False,
        "optimizerArgs": {},
    }
    return lambda **config: module.build(request(default | config, (16, 2, 1)))


@pytest.mark.parametrize(
    ("config", "path", "cause"),
    [
        ({"file": "/absent.py"}, "file", "there is no Python file"),
        ({"class": "Dens"}, "class", "has no class or function Dens"),
        ({"class": "Number"}, "class", "must give a torch.nn.Module"),
        ({"args": {"input": 3}}, "args", "the module takes inputs"),
        ({"args": {"inputs": 3}}, "", "mat1 and mat2 shapes cannot be multiplied"),
        ({"class": "Wide"}, "", "the shape (3, 9) for 3 windows and 3 classes"),
        ({"class": "Bare"}, "", "no parameters to train"),
        ({"optimizerArgs": {"momentum": 0.9}}, "optimizerArgs", "momentum"),
    ],
)
def test_a_bad_field_is_blamed(own, config, path, cause):
    with pytest.raises(ConfigError) as refusal:
        own(**config)
    assert refusal.value.path == path
    assert cause in refusal.value.message


def test_a_runner_that_only_plans_needs_no_gpu(own, monkeypatch):
    monkeypatch.setenv("RF_EXP_PLAN_ONLY", "1")
    assert own(device="cuda").describe().layers[-1].parameters == 99


def test_the_embedding_is_the_last_layers_input(own):
    network, batch = own(), testing.noise(5, (16, 2, 1))
    logits, embeddings = network.embed(batch)
    assert network.describe().embedding == 32
    np.testing.assert_array_equal(embeddings, batch.data.reshape(5, 32))
    np.testing.assert_array_equal(logits, network.predict(batch))


def test_load_takes_only_tensors_and_plain_values(own):
    saved = io.BytesIO()
    torch.save({"module": range(3)}, saved)
    with pytest.raises(pickle.UnpicklingError):
        own().load(io.BytesIO(saved.getvalue()))


@pytest.mark.parametrize(
    ("name", "config", "shape"),
    [("paper-cnn", {}, (107, 4)), ("hyper-cnn", HYPER, (43, 2, 3))],
)
def test_a_papers_network_is_the_one_that_the_built_in_is_held_to(name, config, shape):
    reference = runpy.run_path(ROOT / "plugins/models/internal/nntest/pytorch.py")
    theirs = (
        reference["PaperNetwork"]()
        if name == "paper-cnn"
        else reference["HyperNetwork"](shape, config)
    )
    ours = papers.build(name, request(config, shape, theirs.classes))
    layers = [
        layer
        for layer in ours._module
        if isinstance(layer, torch.nn.Conv2d | torch.nn.Linear)
    ]
    for index, layer in enumerate(layers):
        weight = theirs.arrays[f"{index}.weight"].data
        if index == len(
            theirs.convs
        ):  # Its inputs come as time, I/Q, filter there, and reversed here.
            by_axis = weight.reshape(
                len(weight),
                -1,
                1 if name == "paper-cnn" else 2,
                theirs.convs[-1].out_channels,
            )
            weight = by_axis.transpose(1, 3)
        layer.weight.data.copy_(weight.reshape(layer.weight.shape))
        layer.bias.data.copy_(theirs.arrays[f"{index}.bias"].data)
    batch = testing.noise(4, shape)
    wanted = theirs.eval()(torch.tensor(batch.data).double(), 0).detach()
    np.testing.assert_allclose(ours.predict(batch), wanted, atol=1e-5)


@pytest.mark.parametrize(
    ("name", "config"),
    [("paper-cnn", {}), ("hyper-cnn", HYPER), ("baseline-cnn", BASELINE)],
)
def test_onnx_runtime_gives_the_same_logits(name, config):
    network = papers.build(name, request(config, (96, 2, 2)))
    network.train(testing.noise(4, (96, 2, 2)), np.int32([0, 1, 2, 0]))
    file = io.BytesIO()
    network.export(file, {"simulated": "true"})
    session = onnxruntime.InferenceSession(file.getvalue())
    assert session.get_modelmeta().custom_metadata_map == {"simulated": "true"}
    for windows in (1, 7):
        batch = testing.noise(windows, (96, 2, 2), seed=2)
        (logits,) = session.run(["logits"], {"input": batch.data})
        np.testing.assert_allclose(logits, network.predict(batch), atol=1e-5)


def test_the_papers_networks_have_the_built_ins_fields_and_sizes(user):
    models = [
        {"use": "paper-cnn"},
        {"use": "baseline-cnn"},
        {"use": "hyper-cnn", **HYPER, "optimizer": "rmsprop"},
    ]
    twins = [model | {"use": f"torch-{model['use']}"} for model in models]
    user.run(sweep={"list": [{"set": {"model": model}} for model in models + twins]})
    runs = user.read("results")["runs"]
    for built_in, twin in zip(runs[:3], runs[3:], strict=True):
        assert twin["parameters"] == built_in["parameters"]
        assert twin["spec"]["model"] == built_in["spec"]["model"] | {
            "use": twin["model"],
            "device": "cpu",
        }


@pytest.mark.parametrize(
    ("name", "config", "shape", "path"),
    [
        ("paper-cnn", {}, (63, 4), ""),
        ("hyper-cnn", HYPER, (64, 4), ""),
        ("hyper-cnn", HYPER, (10, 2, 1), "blocks[1].pool"),
        ("baseline-cnn", BASELINE, (7, 2, 1), "pool"),
    ],
)
def test_a_window_that_does_not_fit_is_refused(name, config, shape, path):
    with pytest.raises(ConfigError) as refusal:
        papers.build(name, request(config, shape))
    assert refusal.value.path == path
