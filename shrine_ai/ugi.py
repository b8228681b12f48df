"""UGI from both sides: `Client` runs any engine, and `serve` makes a function into one."""

from shrine_ai._protocol.bot import serve
from shrine_ai._protocol.chooser import Limits
from shrine_ai._protocol.client.client import Client, Reply
from shrine_ai._protocol.client.engine_client import EngineOptionError, Option
from shrine_ai._protocol.client.process import (
    EngineCrashError,
    EngineError,
    EngineProtocolError,
    EngineStartError,
    EngineTimeoutError,
)

__all__ = [
    "Client",
    "EngineCrashError",
    "EngineError",
    "EngineOptionError",
    "EngineProtocolError",
    "EngineStartError",
    "EngineTimeoutError",
    "Limits",
    "Option",
    "Reply",
    "serve",
]
