"""A plugin's life as a process: its start, its open files, its threads and its end."""

import faulthandler
import json
import os
import shutil
import signal
import sys
import threading

from rf_exp import _identity
from rf_exp._memory import SHARED_MEMORY_FD
from rf_exp._service import Service
from rf_exp.plugin import Plugin

PROTOCOL = 1
_LIFELINE_FD = 3


def serve(*plugins: Plugin) -> None:
    """Offers plugins to the runner that started this program, and returns when the runner is done.

    Print nothing before it, and import slow libraries inside the plugin's functions: the runner starts
    the program for each check of a spec. What is printed later is shown only if the program dies.
    """
    # What Python has yet to write of earlier prints goes to standard error too.
    protocol = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    sys.stdout.flush()
    sys.stdout = sys.stderr
    caller = sys._getframe(1).f_globals["__name__"]
    if _identity.start(caller, plugins):
        os.dup2(protocol.fileno(), 1)
        os.execve(
            sys.executable, sys.orig_argv, os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
        )

    def tell(line: str) -> None:
        with protocol:
            print(line, file=protocol)

    if sys.argv[1:] == ["describe"]:
        fields = ("kind", "name", "summary", "schema")
        offers = [
            {name: getattr(plugin, name) for name in fields} for plugin in plugins
        ]
        tell(json.dumps({"protocol": PROTOCOL, "plugins": offers}))
        return
    if not _identity.STARTED_BY_RUNNER:
        sys.exit(
            "This program is an rf-exp plugin. Name it in a spec, and rf-exp will start it."
        )

    # gRPC is slow to load, and `describe` has no need of it.
    from rf_exp import _transport

    faulthandler.enable()
    for inherited in (_LIFELINE_FD, SHARED_MEMORY_FD):
        os.set_inheritable(inherited, False)
    sockets = os.environ["PLUGIN_UNIX_SOCKET_DIR"]
    _end_with_runner(sockets)
    _limit_threads()
    socket = os.path.join(sockets, "plugin")
    handshake = f"1|{PROTOCOL}|unix|{socket}|grpc"
    _transport.serve(Service(plugins, threads()), socket, lambda: tell(handshake))


def threads() -> int:
    """The number of threads that the plugin may compute on. BLAS and OpenMP are already held to it."""
    if limit := os.environ.get("GOMAXPROCS"):
        return int(limit)
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _limit_threads() -> None:
    from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

    threadpool_limits(threads())
    # Libraries that load later read these.
    for library in ("OMP", "OPENBLAS", "MKL"):
        os.environ[f"{library}_NUM_THREADS"] = str(threads())


def _end_with_runner(sockets: str) -> None:
    """Ends this process and its children when the lifeline closes, or at the SIGTERM that may come first."""

    def end(*_: object) -> None:
        shutil.rmtree(sockets, ignore_errors=True)
        # The runner made this process a group's leader.
        os.killpg(os.getpid(), signal.SIGKILL)

    def watch() -> None:
        while os.read(_LIFELINE_FD, 1):
            pass
        end()

    threading.Thread(target=watch, daemon=True).start()
    usual = signal.signal(signal.SIGTERM, end)
    os.register_at_fork(after_in_child=lambda: signal.signal(signal.SIGTERM, usual))
