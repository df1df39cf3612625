"""Trains PyTorch modules: a user's own, and the papers' three networks."""

from functools import partial
from pathlib import Path

from rf_exp import Model, ModelRequest, Network, serve
from rf_exp.plugins import require

PAPERS = ("paper-cnn", "baseline-cnn", "hyper-cnn")


def main() -> None:
    own = Model(
        name="torch",
        summary="Your own PyTorch module, on the CPU or on CUDA",
        schema=_schema("module"),
        build=_build_module,
    )
    papers = [
        Model(
            name=f"torch-{name}",
            summary=f"The network of {name} in PyTorch, on the CPU or on CUDA",
            schema=_schema(name),
            build=partial(_build_paper, name),
        )
        for name in PAPERS
    ]
    serve(own, *papers)


def _schema(name: str) -> str:
    files = (Path(__file__).with_name(f"{part}.cue") for part in (name, "device"))
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


def _build_module(request: ModelRequest) -> Network:
    require("torch", "torch")
    from rf_exp.plugins.torch import module

    return module.build(request)


def _build_paper(name: str, request: ModelRequest) -> Network:
    require("torch", "torch")
    from rf_exp.plugins.torch import papers

    return papers.build(name, request)
