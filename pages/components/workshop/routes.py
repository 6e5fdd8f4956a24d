"""The pages for phones and the projector. They need no Streamlit session, so a room costs little."""

import threading
from collections.abc import Callable
from typing import Any

from cachetools import TTLCache, cached
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from ahp_core.errors import AccessDenied, AHPError
from ahp_core.figures.palette import item_colours
from ahp_core.store.decisions import is_key, new_key
from ahp_core.store.workshop import codes
from ahp_core.store.workshop.participant import take_seat
from ahp_core.store.workshop.public import FEWEST_SHOWN, Room, watch
from pages.components.live import templates
from pages.components.server import address
from pages.components.session import store
from pages.components.workshop.invitation import Invitation, invitation

PHONE_COOKIE = "ahp_phone"
LARGEST_MESSAGE = 65_536
_COOKIE_SECONDS = 180 * 24 * 3600
_HEADERS = {
    "cache-control": "no-store",
    "content-security-policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:",
}


def _render(template: str, **context: Any) -> str:
    return templates.get_template(f"workshop/{template}").render(address=address, **context)


def _page(template: str, status: int = 200, **context: Any) -> Response:
    return HTMLResponse(_render(template, **context), status, _HEADERS)


def _client(request: Request) -> str:
    return request.client.host if request.client else ""


def _or_ask_for_code(endpoint: Callable[[Request], Response]) -> Callable[[Request], Response]:
    def guarded(request: Request) -> Response:
        try:
            return endpoint(request)
        except AHPError as error:
            status = 429 if isinstance(error, codes.TooManyTries) else 404
            return _page("code.html", status, problem=str(error), typed=request.query_params.get("code", ""))

    return guarded


def _code(request: Request) -> Response:
    if "code" not in request.query_params:
        return _page("code.html", problem="", typed="")
    join_key = codes.look_up(store(), request.query_params["code"], _client(request))
    return RedirectResponse(address(f"join/{join_key}"), 303)


def _phone(request: Request) -> Response:
    join_key, known = request.path_params["key"], request.cookies.get(PHONE_COOKIE, "")
    response = _page("phone.html", title=take_seat(store(), join_key, known).room.outline.goal.name)
    response.set_cookie(
        PHONE_COOKIE,
        known if is_key(known) else new_key(),
        _COOKIE_SECONDS,
        path=address(f"join/{join_key}"),
        secure=request.url.scheme == "https",
        httponly=True,
    )
    return response


def _reply(request: Request, body: bytes) -> Response:
    # Loading pydantic would delay the first page of everyone who runs no workshop.
    from pages.components.workshop.phone import reply

    phone_key = request.cookies.get(PHONE_COOKIE, "")
    return JSONResponse(reply(request.path_params["key"], phone_key, _client(request), body))


async def _sync(request: Request) -> Response:
    body = b""
    try:
        async for chunk in request.stream():
            if len(body := body + chunk) > LARGEST_MESSAGE:
                return JSONResponse({"problem": "That message is too large."}, 413)
        return await run_in_threadpool(_reply, request, body)
    except ClientDisconnect:
        return Response(status_code=400)
    except AHPError as error:
        return JSONResponse({"problem": str(error)}, 403 if isinstance(error, AccessDenied) else 400)


# However many watch, a result is worked out once a second. Any change by the facilitator shows at once.
@cached(
    TTLCache(64, ttl=1),
    key=lambda template, room, invited=None: (template, room.stamp, invited),
    condition=threading.Condition(),
)
def _live(template: str, room: Room, invited: Invitation | None = None) -> str:
    return _render(
        template,
        room=room,
        invitation=invited,
        result=room.result() if room.revealed else None,
        item_colours=item_colours,
        fewest=FEWEST_SHOWN,
    )


def _phone_result(request: Request) -> Response:
    room = take_seat(store(), request.path_params["key"], "").room
    return HTMLResponse(_live("phone_result.html", room), headers=_HEADERS)


def _screen(request: Request) -> Response:
    room, _ = watch(store(), request.path_params["key"])
    return _page("screen.html", title=room.outline.goal.name)


def _screen_content(request: Request) -> Response:
    room, workshop = watch(store(), request.path_params["key"])
    return HTMLResponse(
        _live("screen_content.html", room, invitation(workshop, str(request.url))), headers=_HEADERS
    )


def workshop_routes() -> list[Route]:
    pages = {
        "join": _code,
        "join/": _code,
        "join/{key}": _phone,
        "join/{key}/result": _phone_result,
        "screen/{key}": _screen,
        "screen/{key}/content": _screen_content,
    }
    return [
        Route(address("join/{key}/sync"), _sync, methods=["POST"]),
        *(Route(address(path), _or_ask_for_code(endpoint)) for path, endpoint in pages.items()),
    ]
