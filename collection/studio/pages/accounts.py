"""Signing in and out, the first account, one's own password, and for publishers everyone's account."""

import json
import secrets

from fastapi import APIRouter, HTTPException, Response

from collection.studio.accounts import (
    ADMINISTRATOR,
    AccountRefused,
    Logins,
    Register,
    Throttled,
    username_key,
)
from collection.studio.web.context import CHANGED_TOO, Anyone, Context, Editor, Publisher, or_404, own_page
from collection.studio.web.posted import Posted

router = APIRouter()
open_router = APIRouter()  # the only pages open to a stranger


def new_password(posted: Posted) -> str:
    if posted["password"] != posted["password_again"]:
        raise AccountRefused("password", "The two passwords differ. Type the same one in both boxes.")
    return posted["password"]


def _mind_administrators(context: Context, *roles: str) -> None:
    """Or a publisher could make herself one, or take over such an account."""
    if ADMINISTRATOR in roles and not context.curator.administers:
        raise AccountRefused("role", "Only an administrator can make or change an administrator's account.")


def start_login(context: Context, username: str, password: str, notice: str) -> Response:
    response = context.redirect("/records", notice)
    token = Logins(context.catalogue).sign_in(username, password, context.address)
    context.set_cookie(response, "login", token)
    return response


@router.post("/sign-out")
def sign_out(context: Editor) -> Response:
    Logins(context.catalogue).sign_out(context.cookie("login"))
    response = context.redirect("/sign-in", "You have signed out.")
    context.set_cookie(response, "login", "")
    response.headers["Clear-Site-Data"] = '"cache"'  # the forms that were kept for the Back button
    return response


@router.api_route("/password", methods=["GET", "POST"])
def own_password(context: Editor) -> Response:
    errors = {}
    if context.posting:
        username, logins = context.curator.username, Logins(context.catalogue)
        try:  # by signing in, so that guesses here are throttled too
            logins.sign_out(logins.sign_in(username, context.posted["old_password"], context.address))
        except AccountRefused:
            errors = {"old_password": "That is not your present password."}
        except Throttled as refusal:
            errors = {"old_password": str(refusal)}
        else:
            try:
                Register(context.catalogue).set_password(username, password := new_password(context.posted))
                return start_login(context, username, password, "Your password has been changed.")
            except AccountRefused as refusal:
                errors = {refusal.field: str(refusal)}
    return context.page("password", 422 if errors else 200, errors=errors)


@router.api_route("/accounts", methods=["GET", "POST"])
def accounts(context: Publisher) -> Response:
    register, posted, errors = Register(context.catalogue), context.posted, {}
    if context.posting:
        try:
            _mind_administrators(context, posted["role"])
            added = register.add(posted["username"], posted["name"], posted["role"], new_password(posted))
            return context.redirect("/accounts", f"{added.name} can now sign in as {added.username}.")
        except AccountRefused as refusal:
            errors = {refusal.field: str(refusal)}
    status = 422 if errors else 200
    return context.page("accounts", status, everyone=register.everyone(), typed=posted, errors=errors)


@router.api_route("/accounts/{username}", methods=["GET", "POST"])
def account(context: Publisher, username: str) -> Response:
    register, posted = Register(context.catalogue), context.posted
    person = or_404({each.username: each for each in register.everyone()}.get(username_key(username)))
    stored = {"name": person.name, "role": person.role}
    edits, clashes = posted.edits(**stored) if context.posting and posted["do"] != "remove" else ({}, [])
    errors = {name: CHANGED_TOO.format(stored[name]) for name in clashes}
    if context.posting and not clashes:
        try:
            _mind_administrators(context, person.role, posted["role"])
            if posted["do"] == "remove":
                register.remove(person.username)
                notice = f"Removed the account of {person.name}. Their edits stay in the history."
            elif password := new_password(posted):
                register.change(person.username, **edits, password=password)
                notice = f"Saved. {person.name} has a new password, and has been signed out everywhere."
            else:
                register.change(person.username, **edits)
                notice = "Saved."
            now = Logins(context.catalogue).account(context.cookie("login"))
            return context.redirect(
                "/accounts" if now and now.publishes else "/records" if now else "/sign-in", notice
            )
        except AccountRefused as refusal:
            errors = {refusal.field: str(refusal)}
    if errors and posted["password"]:
        errors.setdefault("password", "The password has not been set yet. Type it again.")
    status = 409 if clashes else 422 if errors else 200
    return context.page("account", status, person=person, was=stored, typed=stored | edits, errors=errors)


@open_router.api_route("/sign-in", methods=["GET", "POST"])
def sign_in(context: Anyone, next: str = "/") -> Response:
    posted, error, status = context.posted, "", 200
    next = own_page(posted["next"] or next)
    if context.posting:
        try:
            token = Logins(context.catalogue).sign_in(posted["username"], posted["password"], context.address)
        except (AccountRefused, Throttled) as refusal:
            error, status = str(refusal), 429 if isinstance(refusal, Throttled) else 401
        else:
            if kept := posted["kept"]:
                response = context.page("carry_on", next=next, kept=_kept(kept), lost=posted["lost"])
            else:
                response = context.redirect(next)
            context.set_cookie(response, "login", token)
            return response
    elif context.account:
        return context.redirect(next)
    again = {name: posted[name] for name in ("username", "kept", "lost")}
    empty = not Register(context.catalogue).everyone()
    return context.page("sign_in", status, next=next, error=error, empty=empty, **again)


@open_router.api_route("/set-up", methods=["GET", "POST"])
def set_up(context: Anyone, key: str = "") -> Response:
    register, posted, errors = Register(context.catalogue), context.posted, {}
    if register.everyone():
        return context.redirect("/sign-in", "The first account has already been made.")
    if not secrets.compare_digest(key.encode(), context.request.app.state.key.encode()):
        raise HTTPException(403, "This link is out of date. Use the one shown when the studio last started.")
    if context.posting:
        try:
            password = new_password(posted)
            register.add(posted["username"], posted["name"], ADMINISTRATOR, password, first=True)
        except AccountRefused as refusal:
            errors = {refusal.field: str(refusal)}
        else:
            return start_login(context, posted["username"], password, "Welcome. Your account is ready.")
    return context.page("set_up", 422 if errors else 200, typed=posted, errors=errors)


def _kept(text: str) -> dict[str, str]:
    try:
        return {str(name): str(value) for name, value in json.loads(text).items()}
    except (ValueError, AttributeError, RecursionError) as error:
        raise HTTPException(400, "What you typed came back damaged. Go back twice to find it.") from error
