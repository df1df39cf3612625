"""A feature for rf-exp."""

from pathlib import Path

import numpy as np
import rf_exp


def build(request: rf_exp.FeatureRequest) -> rf_exp.Step:
    """Gets the fields of schema.cue, already checked, and the shape of the windows to come."""
    request.require_iq()
    lag, samples = request.config["lag"], request.input[0]
    if lag >= samples:
        raise rf_exp.ConfigError(
            "lag", f"a window has only {samples} samples; shorten the lag"
        )

    def apply(batch: rf_exp.Batch) -> rf_exp.Floats:
        # batch.data is read-only, with the shape (windows, samples, 2, streams).
        iq = batch.data[:, :, 0] + 1j * batch.data[:, :, 1]
        product = np.zeros_like(iq)
        product[:, lag:] = iq[:, lag:] * iq[:, :-lag].conj()
        return np.stack([product.real, product.imag], axis=2)

    # A window's output may have any shape.
    return rf_exp.Step(output=request.input, apply=apply)


PLUGIN = rf_exp.Feature(
    name="{{.Name}}",
    summary="Multiplies each sample by the conjugate of an earlier one",
    schema=Path(__file__).with_name("schema.cue").read_text(encoding="utf-8-sig"),
    build=build,
)
