"""Checks each MODEL.onnx named in the arguments, and runs it on x_test of MODEL.npz. Prints JSON."""

import importlib
import json
import sys

import numpy as np

# ONNX Runtime ships no types.
onnx = importlib.import_module("onnx")
onnxruntime = importlib.import_module("onnxruntime")


def run(model: str) -> dict[str, object]:
    onnx.checker.check_model(model, full_check=True)
    session = onnxruntime.InferenceSession(model)
    with np.load(model.removesuffix(".onnx") + ".npz") as archive:
        arrays = dict(archive)
    # Batches of 1, of 7 and of the rest.
    batches = np.split(arrays["x_test"], [1, 8])
    logits = np.concatenate([session.run(["logits"], {"input": x})[0] for x in batches])
    return {
        "Logits": logits.ravel().tolist(),
        "Accuracy": float(np.mean(logits.argmax(axis=1) == arrays.get("y_test"))),
        "Metadata": session.get_modelmeta().custom_metadata_map,
        "Arrays": {name: f"{a.dtype} {list(a.shape)}" for name, a in arrays.items()},
        "Classes": arrays.get("classes", np.empty(0)).tolist(),
    }


json.dump([run(model) for model in sys.argv[1:]], sys.stdout)
