"""Serving a `Session` to the user's own browser, and retraining it in the background."""

import secrets
import signal
import socket
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from ..errors import UnsupLemmaError
from .session import Session

HOST = "127.0.0.1"
MAX_BODY_BYTES = 10_000
# After each system call, a request waits this long for the training thread to release the GIL.
SWITCH_SECONDS = 0.0005
ACTION_FIELDS = {"version": int, "action": str, "index": int, "text": str}
RESPONSE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
}


def open_socket(port: int) -> socket.socket:
    """With `port` 0, the system chooses a free one."""
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        raise UnsupLemmaError(f"Cannot use --port {port}: {error.strerror}. Drop it.") from None


class PageServer:
    def __init__(self, session: Session, listener: socket.socket) -> None:
        self._session, self._listener = session, listener
        port = listener.getsockname()[1]
        # The token is in the path, because a browser sends a cookie to every port of the host.
        self._token, self._hosts = (
            secrets.token_urlsafe(16),
            (f"{HOST}:{port}", f"localhost:{port}"),
        )
        self.url = f"http://{self._hosts[0]}/{self._token}/"
        self._has_decision, self._training_error = Event(), ""
        routes = [
            Route("/state", self._send_state),
            Route("/action", self._apply_action, methods=["POST"]),
            Route("/finish", self._finish, methods=["POST"]),
            Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True)),
        ]
        app = Starlette(
            routes=[Mount(f"/{self._token}", routes=routes)],
            middleware=[Middleware(BaseHTTPMiddleware, dispatch=self._check_request)],
        )
        config = uvicorn.Config(app, log_level="error", lifespan="off", timeout_graceful_shutdown=2)
        self._server = uvicorn.Server(config)

    def serve(self) -> None:
        """Return after Finish, Ctrl-C or SIGTERM, once the training run in progress has ended."""
        sys.setswitchinterval(SWITCH_SECONDS)
        trainer = Thread(target=self._retrain_until_exit, daemon=True)
        trainer.start()
        # Uvicorn raises a signal again once it has stopped, which by default ends the process.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            self._server.run([self._listener])
        self._server.should_exit = True
        self._has_decision.set()
        trainer.join()

    def _retrain_until_exit(self) -> None:
        while self._has_decision.wait() and not self._server.should_exit:
            self._has_decision.clear()
            try:
                if self._session.is_stale:
                    self._session.retrain()
                self._training_error = ""
            except UnsupLemmaError as error:
                self._training_error = f"Training failed: {error}"

    async def _check_request(
        self, request: Request, call_next: Callable[[Request], Awaitable[Response]]
    ) -> Response:
        host, origin = request.headers.get("host"), request.headers.get("origin")
        token = request.scope["path"].removeprefix("/").partition("/")[0]
        is_own_origin = origin == f"http://{host}" or (origin is None and request.method == "GET")
        has_token = secrets.compare_digest(token.encode(errors="replace"), self._token.encode())
        if host in self._hosts and is_own_origin and has_token:
            response = await call_next(request)
        else:
            response = PlainTextResponse("Open the URL that `unsuplemma annotate` printed.", 403)
        response.headers.update(RESPONSE_HEADERS)
        return response

    async def _send_state(self, request: Request) -> Response:
        return self._make_state_response()

    async def _apply_action(self, request: Request) -> Response:
        fields: Any = None
        if int(request.headers.get("content-length", MAX_BODY_BYTES)) < MAX_BODY_BYTES:
            with suppress(ValueError):
                fields = await request.json()
        if not isinstance(fields, dict) or {k: type(v) for k, v in fields.items()} != ACTION_FIELDS:
            return self._make_state_response("The request is too long, or is no action.", 400)
        try:
            self._session.apply_action(**fields)
        except UnsupLemmaError as error:
            return self._make_state_response(str(error), 409)
        self._has_decision.set()
        return self._make_state_response()

    async def _finish(self, request: Request) -> Response:
        self._server.should_exit = True
        return self._make_state_response()

    def _make_state_response(self, error: str = "", status_code: int = 200) -> Response:
        messages = {"error": error, "training_error": self._training_error}
        return JSONResponse(self._session.describe_state() | messages, status_code)
