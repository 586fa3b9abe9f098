"""`collection user`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from collection.studio.accounts import Register

user = typer.Typer(
    help="Manage the studio's accounts. Passwords are asked for, or read from a pipe.", no_args_is_help=True
)
Username = Annotated[str, typer.Argument(metavar="USERNAME", help="What the person types to sign in.")]
_ROLE = (
    "editor, who drafts; publisher, who also publishes and manages accounts; or administrator, who erases."
)


@user.command("list")
def list_accounts() -> None:
    """Show each account's username, role and name."""
    with _register() as register:
        accounts = register.everyone()
    for account in accounts:
        typer.echo(f"{account.username}\t{account.role}\t{account.name}")
    if not accounts:
        typer.echo("There are no accounts. Make one with `collection user add`.", err=True)


@user.command()
def add(
    username: Username,
    name: Annotated[str, typer.Option(help="As the history shows it; by default the username.")] = "",
    role: Annotated[str, typer.Option(help=f"{_ROLE} By default the first is an administrator.")] = "",
) -> None:
    """Make an account."""
    with _register() as register:
        role = role or ("editor" if register.everyone() else "administrator")
        account = register.add(username, name or username, role, _password())
    typer.echo(f"Added the {account.role} {account.username}.")


@user.command()
def password(username: Username) -> None:
    """Set a new password, which signs the account out everywhere."""
    with _register() as register:
        account = register.get(username)
        register.set_password(username, _password())
    typer.echo(f"Changed the password of {account.username}.")


@user.command()
def role(username: Username, role: Annotated[str, typer.Argument(metavar="ROLE", help=_ROLE)]) -> None:
    """Change what an account may do."""
    with _register() as register:
        account = register.get(username)
        if role in ("editor", "publisher"):
            _hand_on(register, username)
        register.change(username, name=account.name, role=role)
    typer.echo(f"The role of {account.username} is now {role}.")


@user.command()
def remove(username: Username) -> None:
    """Remove an account. Its edits stay in the history."""
    with _register() as register:
        _hand_on(register, username)
        register.remove(username)
    typer.echo(f"Removed {username}.")


def _hand_on(register: "Register", username: str) -> None:
    """The last administrator's role passes to a publisher, if there is one."""
    leaving = register.get(username)
    others = [each for each in register.everyone() if each.publishes and each != leaving]
    if leaving.administers and others and not any(each.administers for each in others):
        register.change(others[0].username, role="administrator")
        typer.echo(f"{others[0].username} is now the administrator.")


@contextmanager
def _register() -> Iterator["Register"]:
    from collection.opening import open_catalogue
    from collection.studio.accounts import Register

    with open_catalogue() as catalogue:
        yield Register(catalogue)


def _password() -> str:
    """Never an option, which would leave it in the shell's history."""
    if sys.stdin.isatty():
        return str(typer.prompt("Password", hide_input=True, confirmation_prompt=True))
    return sys.stdin.readline().rstrip("\r\n")
