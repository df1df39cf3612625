"""What a build used is what the cache key covers."""

import json
import shutil

from conftest import SDK, pip_install

CACHED = "taken from the cache"

# Runs the file that its configuration names, and applies that file's `apply`.
LOADER = """
    #!/usr/bin/env python3
    import importlib, sys
    from pathlib import Path
    import early
    import rf_exp

    def build(request):
        sys.path.insert(0, request.config["folder"])
        step = importlib.import_module("step")
        return rf_exp.Step(request.input, lambda batch: early.GAIN * step.apply(batch.data))

    schema = Path(__file__).with_name("schema.cue").read_text()
    rf_exp.serve(rf_exp.Feature(name="loader", summary="Loads a step", schema=schema, build=build))
"""
OWN = ["plugin/early.py", "plugin/loader.py", "plugin/schema.cue"]


def loader(user, **fields):
    user.write("plugin/loader.py", LOADER)
    user.write("plugin/schema.cue", "#Config: folder: string")
    user.write("plugin/early.py", "GAIN = 1")
    user.write(
        "a/step.py",
        "def apply(x):\n    from parts.lazy import GAIN\n    return GAIN * x",
    )
    user.write("a/parts/lazy.py", "from .deep import GAIN")
    user.write("a/parts/deep.py", "GAIN = 1")
    user.write("a/unused.py", "")
    user.write(
        "b/step.py",
        "import h5py\ngain = int(open('b/gain.txt').read())\ndef apply(x): return gain * x",
    )
    user.write("b/gain.txt", "2")
    user.spec(features=[{"use": "plugin/loader.py", "folder": "a"}], **fields)


def losses(user):
    return user.read("results")["runs"][0]["epochs"]


def test_each_build_reports_its_own_files_and_libraries(user):
    loader(
        user,
        sweep={"grid": {"features[0].folder": ["a", "b"], "train.batch": [16, 32]}},
    )
    user.run("--jobs", "1")
    wanted = {
        "a": ["a/parts/deep.py", "a/parts/lazy.py", "a/step.py", *OWN],
        "b": ["b/gain.txt", "b/step.py", *OWN],
    }
    runs = user.read("results")["runs"]
    assert len(runs) == 4
    for index, run in enumerate(runs):
        folder, used = (
            run["spec"]["features"][0]["folder"],
            user.plugin_used("feature", index),
        )
        assert used["files"] == wanted[folder]
        assert set(used["versions"]) == {"python", "numpy", "rf-exp"} | (
            {"h5py"} if folder == "b" else set()
        )
    assert CACHED in user.run(features=[{"use": "plugin/loader.py", "folder": "b"}])


def test_an_edit_of_the_same_size_and_time_gives_new_numbers(user):
    loader(user)
    user.run()
    seen = [losses(user)]
    user.write("a/unused.py", "# edited")
    assert CACHED in user.run()
    for file in ["plugin/early.py", "a/parts/deep.py"]:
        user.edit(file, "GAIN = 1", "GAIN = 3")
        assert CACHED not in user.run()
        assert losses(user) not in seen
        seen.append(losses(user))


def test_a_module_that_the_key_cannot_cover_is_refused(user):
    loader(user)
    user.write(
        "a/step.py",
        "import importlib\ndef apply(x): return importlib.import_module('unused') and x",
    )
    assert "unused.py is loaded after the build" in user.run(status=1)


def test_a_plugin_with_its_own_copy_of_the_sdk_predicts_without_its_folder(user):
    loader(user)
    shutil.copytree(SDK / "rf_exp", user.folder / "plugin/rf_exp")
    del user.environment["PYTHONPATH"]
    user.run(features=[{"use": "plugin/loader.py", "folder": str(user.folder / "a")}])
    shutil.rmtree(user.folder / "plugin")
    output = user.rf_exp("predict", "out", "low.cf32", "--rate", "1e6", "--json")
    assert json.loads(output[output.index("{") :])["recordings"][0]["class"] == "low"


def test_a_plugin_installed_again_with_the_same_version_runs_anew(user):
    user.write(
        "gain/pyproject.toml",
        """
        [project]
        name = "gain"
        version = "1"
        scripts.rf-exp-plugin-gain = "gain:main"
        """,
    )
    user.write(
        "gain/gain.py",
        """
        from rf_exp import Feature, Step, serve

        def main():
            import h5py
            serve(Feature(name="gain", summary="Gain", build=lambda r: Step(r.input, lambda b: 1 * b.data)))
        """,
    )
    target = user.folder / "site-packages"
    user.environment["PYTHONPATH"] += f":{target}"
    user.environment["RF_EXP_PLUGIN_PATH"] = str(target / "bin")
    pip_install(user.folder / "gain", target)
    user.run(features=[{"use": "gain"}])
    before, used = losses(user), user.plugin_used("feature")
    assert used["files"] == []
    assert {"gain", "h5py"} < set(used["versions"])
    assert CACHED in user.run()
    user.edit("gain/gain.py", "1 * b", "3.5 * b")
    pip_install(user.folder / "gain", target)
    user.run()
    assert losses(user) != before
