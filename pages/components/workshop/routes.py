"""The pages for phones and the projector. They need no Streamlit session, so a room costs little."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from typing import Any

from markupsafe import Markup
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from ahp_core.errors import AccessDenied, AHPError, StorageError
from ahp_core.figures.labels import one_line_each
from ahp_core.figures.palette import item_colours
from ahp_core.store.decisions import is_key, new_key
from ahp_core.store.workshop import codes
from ahp_core.store.workshop.participant import take_seats
from ahp_core.store.workshop.public import Attendance, Room, watch
from pages.components import preloading
from pages.components.live import templates
from pages.components.server import address
from pages.components.session import store
from pages.components.workshop.batches import Batches
from pages.components.workshop.funded import funded
from pages.components.workshop.invitation import invitation
from pages.components.workshop.phone import NO_PERSONAL_LINK, Call, serve
from pages.components.workshop.room_cache import Shared

PHONE_COOKIE = "ahp_phone"
# Room for the hundred answers that a phone sends at most, each with the longest reason.
LARGEST_MESSAGE = 400_000
_SHORT_QUEUE = 2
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
    """A personal link also marks a browser that has not joined, so that the QR code finds that seat."""
    join_key, personal = request.path_params["key"], request.path_params.get("person")
    cookie = request.cookies.get(PHONE_COOKIE, "")
    seat, invited = take_seats(store(), join_key, [cookie, personal or ""])
    if personal and invited.source != "invited":
        raise AccessDenied(NO_PERSONAL_LINK)
    response = _page("phone.html", title=seat.room.outline.goal.name)
    response.set_cookie(
        PHONE_COOKIE,
        personal if personal and seat.person is None else cookie if is_key(cookie) else new_key(),
        _COOKIE_SECONDS,
        path=address(f"join/{join_key}"),
        secure=request.url.scheme == "https",
        httponly=True,
    )
    return response


def _serve(join_key: str, calls: Sequence[Call]) -> Sequence[Call]:
    # A queue means a full room, which imports in the background would hold up.
    with preloading.busy() if len(calls) > _SHORT_QUEUE else nullcontext():
        return serve(join_key, calls)


_calls = Batches(_serve)


async def _add_result(call: Call) -> None:
    if shown := await _results.unless_busy(call.seat.room):
        (html, _), version = shown
        if version != call.message.result:
            call.reply["result"] = {"html": html, "version": version}


async def _sync(request: Request) -> Response:
    body, personal = b"", request.path_params.get("person")
    try:
        async for chunk in request.stream():
            if len(body := body + chunk) > LARGEST_MESSAGE:
                return JSONResponse({"problem": "That message is too large."}, 413)
        call = Call(personal or request.cookies.get(PHONE_COOKIE, ""), bool(personal), _client(request), body)
        await _calls.result(request.path_params["key"], call)
        if not call.problem and call.seat.room.revealed:
            await _add_result(call)
    except ClientDisconnect:
        return Response(status_code=400)
    except AHPError as error:
        return _refusal(error)
    return _refusal(call.problem) if call.problem else JSONResponse(call.reply)


def _refusal(error: AHPError) -> Response:
    if isinstance(error, StorageError):
        return JSONResponse({"problem": f"Not saved yet. {error} Your answers wait on this phone."}, 503)
    return JSONResponse({"problem": str(error)}, 403 if isinstance(error, AccessDenied) else 400)


def _draw_result(room: Room) -> tuple[str, str]:
    if not room.revealed:
        return "", ""
    context = {"room": room, "item_colours": item_colours, "funded": funded(room.basis)}
    return _render("result.html", **context), _render("agenda.html", **context)


_results: Shared[tuple[str, str]] = Shared(_draw_result)
_attendance: Shared[Attendance] = Shared(lambda room: room.attendance)


def _screen(request: Request) -> Response:
    room, _ = watch(store(), request.path_params["key"])
    return _page("screen.html", title=room.outline.goal.name)


def _screen_content(request: Request) -> Response:
    room, workshop = watch(store(), request.path_params["key"])
    (attendance, _), ((result, agenda), _) = _attendance.of(room), _results.of(room)
    shown = {
        "room": room,
        "attendance": attendance,
        "result": Markup(result + agenda),
        "one_line_each": one_line_each,
    }
    return _page("screen_content.html", 200, invitation=invitation(workshop, str(request.url)), **shown)


def workshop_routes() -> list[Route]:
    phones = ("join/{key}", "join/{key}/for/{person}")
    pages = {
        "join": _code,
        "join/": _code,
        **dict.fromkeys(phones, _phone),
        "screen/{key}": _screen,
        "screen/{key}/content": _screen_content,
    }
    return [
        *(Route(address(f"{phone}/sync"), _sync, methods=["POST"]) for phone in phones),
        *(Route(address(path), _or_ask_for_code(endpoint)) for path, endpoint in pages.items()),
    ]
