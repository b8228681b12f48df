"""Serving the table on loopback, and on any other address that is asked for."""

import logging
import socket
from typing import Any

from flask import Flask
from waitress.server import create_server

from shrine_ai._base.errors import ShrineError
from shrine_ai._gui.web.guards import MAX_UPLOAD

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 7474  # fixed, so that an open tab finds a restarted server


def listen(port: int | None, address: str = LOOPBACK) -> socket.socket:
    """Without a port, the default one or, if that is taken, any."""
    try:
        return socket.create_server((address, DEFAULT_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0, address)
        reason = (error.strerror or "").partition(" (")[0]
        where = f"port {port}" if address == LOOPBACK else f"port {port} of {address}"
        raise ShrineError(f"cannot listen on {where}: {reason}; try --port 0") from None


def url_of(listener: socket.socket) -> str:
    return "http://{}:{}/".format(*listener.getsockname())


def make_server(app: Flask, *listeners: socket.socket) -> Any:
    """A server whose `run` returns on Ctrl-C."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a page load always queues
    # The margin leaves most refusals to the application, which words them better.
    return create_server(app, sockets=[*listeners], threads=8, max_request_body_size=2 * MAX_UPLOAD)
