"""Serves plugin.proto over gRPC, with the further services that go-plugin calls.

Messages are made at run time from the protocol's descriptors, so they suit any version of protobuf.
"""

import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import grpc  # type: ignore[import-untyped]
from google.protobuf import any_pb2, descriptor_pb2, message_factory

from rf_exp._calls import Call, MainThread
from rf_exp._service import Service
from rf_exp.plugin import ConfigError

_Field = descriptor_pb2.FieldDescriptorProto
_Handler = Callable[[bytes, grpc.ServicerContext], bytes]

_PACKAGE = "rfexp.plugin.v1"
# A grpc.health.v1.HealthCheckResponse whose status is SERVING.
_SERVING = b"\x08\x01"
_STOP_SECONDS = 1

_files = descriptor_pb2.FileDescriptorSet.FromString(
    Path(__file__).with_name("plugin.binpb").read_bytes()
).file
# The layout of google.rpc.Status, in which gRPC carries an error's details.
_status = _files[0].message_type.add(name="Status")
_status.field.add(name="code", number=1, type=_Field.TYPE_INT32)
_status.field.add(name="message", number=2, type=_Field.TYPE_STRING)
_status.field.add(name="detail", number=3, type=_Field.TYPE_BYTES)
_messages: dict[str, Any] = message_factory.GetMessages(_files)


def serve(service: Service, socket: str, listening: Callable[[], None]) -> None:
    """Answers calls until the runner asks for the end."""
    main = MainThread()

    def shut_down(*_: object) -> bytes:
        main.submit(None)
        return b""

    services: dict[str, dict[str, _Handler]] = {
        f"{_PACKAGE}.Plugin": {
            method.name: _handler(main, getattr(service, method.name), method)
            for method in _files[0].service[0].method
            if hasattr(service, method.name)
        },
        "plugin.GRPCController": {"Shutdown": shut_down},
        "grpc.health.v1.Health": {"Check": lambda *_: _SERVING},
    }
    server = grpc.server(
        ThreadPoolExecutor(), options=[("grpc.max_receive_message_length", -1)]
    )
    for name, handlers in services.items():
        methods = {
            m: grpc.unary_unary_rpc_method_handler(h) for m, h in handlers.items()
        }
        server.add_generic_rpc_handlers(
            [grpc.method_handlers_generic_handler(name, methods)]
        )
    server.add_insecure_port(f"unix:{socket}")
    server.start()
    listening()
    main.loop()
    server.stop(_STOP_SECONDS)


def _handler(
    main: MainThread,
    answer: Callable[[Any], Any],
    method: descriptor_pb2.MethodDescriptorProto,
) -> _Handler:
    request, reply = _messages[method.input_type[1:]], _messages[method.output_type[1:]]

    def handle(data: bytes, context: grpc.ServicerContext) -> bytes:
        call = Call(
            lambda: reply(**answer(request.FromString(data)) or {}).SerializeToString()
        )
        if not context.add_callback(lambda: main.cancel(call)):
            main.cancel(call)
        main.submit(call)
        outcome = call.outcome.get()
        if isinstance(outcome, BaseException):
            _fail(context, outcome)
            return b""
        return outcome

    return handle


def _fail(context: grpc.ServicerContext, error: BaseException) -> None:
    if not isinstance(error, ConfigError):
        context.set_code(grpc.StatusCode.UNKNOWN)
        context.set_details(_printable(_explain(error)))
        return
    code, message = grpc.StatusCode.INVALID_ARGUMENT, _printable(error.message)
    detail = any_pb2.Any()
    detail.Pack(_messages[f"{_PACKAGE}.ConfigError"](path=error.path, message=message))
    status = _messages[f"{_PACKAGE}.Status"](
        code=code.value[0], message=message, detail=detail.SerializeToString()
    )
    context.set_code(code)
    context.set_details(message)
    context.set_trailing_metadata(
        (("grpc-status-details-bin", status.SerializeToString()),)
    )


def _explain(error: BaseException) -> str:
    """Gives the error, and then its traceback without the SDK's frames, if any others are left."""
    report = traceback.TracebackException.from_exception(error)
    sdk = Path(__file__).parent
    report.stack[:] = [
        frame
        for frame in report.stack
        if Path(frame.filename).parent != sdk
        and not frame.filename.startswith("<frozen importlib")
    ]
    if not report.stack and not isinstance(error, SyntaxError | SystemExit):
        return str(error)
    cause = f"{type(error).__name__}: {error}".splitlines()[0]
    return f"{cause}\n{''.join(report.format()).rstrip()}"


def _printable(text: str) -> str:
    """A file's name may not be UTF-8, which the protocol's strings are."""
    return text.encode(errors="backslashreplace").decode()
