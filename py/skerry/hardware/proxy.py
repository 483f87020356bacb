"""The proxy: a provider behind five HTTP routes, with the site beside them if there is one."""

import mimetypes
from collections.abc import Awaitable, Callable, Collection
from pathlib import Path
from typing import Annotated

import fastapi
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from skerry.errors import SkerryError
from skerry.hardware import guard
from skerry.hardware.faults import Fault
from skerry.hardware.wire import JOB_NAME, Backend, Estimate, Job, Order, Provider

# Browsers insist on these, and the Windows registry often gives others.
MEDIA_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}

HEADERS = {
    "Cache-Control": "no-cache",
    "X-Frame-Options": "DENY",  # no other page may frame the Send button
    "Server-Timing": "skerry-proxy",  # the one header that a page can read about itself
}

JobName = Annotated[str, fastapi.Path(pattern=f"^{JOB_NAME}$")]
Next = Callable[[Request], Awaitable[Response]]


def create_app(
    provider: Provider,
    secret: str,
    port: int,
    origins: Collection[str] = (),
    site: Path | None = None,
) -> FastAPI:
    app = FastAPI(openapi_url=None)

    @app.get("/v1/backends")
    def backends() -> list[Backend]:
        return provider.backends()

    @app.post("/v1/estimate")
    def estimate(order: Order) -> Estimate:
        return provider.estimate(order)

    @app.post("/v1/jobs")
    def submit(order: Order) -> Job:
        return provider.submit(order)

    @app.get("/v1/jobs/{job}")
    def poll(job: JobName) -> Job:
        return provider.poll(job)

    @app.delete("/v1/jobs/{job}")
    def cancel(job: JobName) -> Job:
        return provider.cancel(job)

    @app.middleware("http")
    async def check_request(request: Request, proceed: Next) -> Response:
        try:
            guard.check_caller(request.headers, port, origins)
            if request.scope["path"].startswith("/v1/"):
                guard.check_secret(request.headers, secret)
            guard.check_size(request.headers)
        except Fault as fault:
            return _error_response(request, fault)
        response = await proceed(request)
        response.headers.update(HEADERS)
        return response

    # Outermost, so that an allowed page can read a refusal too.
    app.add_middleware(
        CORSMiddleware,
        allow_origins=list(origins),
        allow_methods=["GET", "POST", "DELETE"],
        allow_headers=["Authorization"],
        allow_private_network=True,
    )
    for kind in (SkerryError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _error_response)
    if site:
        for ending, media_type in MEDIA_TYPES.items():
            mimetypes.add_type(media_type, ending)
        app.mount("/", StaticFiles(directory=site, html=True))
    return app


def _error_response(_: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        error = Fault("refused", f"{'.'.join(map(str, first['loc']))[:200]}: {first['msg']}")
    elif isinstance(error, HTTPException):
        error = Fault("no-route" if error.status_code in (404, 405) else "refused", error.detail)
    fault = error if isinstance(error, Fault) else Fault("refused", str(error))
    return JSONResponse({"code": fault.code, "message": str(fault)}, fault.status)
