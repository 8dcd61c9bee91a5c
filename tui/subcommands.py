"""The subcommands that need no screen. Each imports what it needs itself, so that none waits for another's."""

import json
import signal
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from engine.refusal import Refusal
from engine.text import clean, counted, listed, quoted, with_suggestion
from engine.world import BaseWorld, Encounter
from referee.conversation import POLL_SECONDS, Conversation
from referee.host import Host, Opener
from referee.seat import GM
from referee.session import Session
from tui import line_mode
from tui.arguments import games_explained
from tui.line_mode import warn
from tui.ssh.door import Door
from tui.terminal.guard import ExitGuard

_TAKE_OVER = "Quit it there, or add --take-over to stop it from here"
_MOVED = "Add --carry-on to go on with that campaign, or --start-new to start another from this file"


@contextmanager
def _held(host: Host, opener: Opener, args: Namespace, if_busy: str = _TAKE_OVER) -> Iterator[Session]:
    """Holds a campaign open for writing, and refuses afterward if it could not be saved."""
    if obstacle := host.open(opener, args.take_over, args.moved_file):
        advice = if_busy if obstacle.kind == "busy" else _MOVED
        raise Refusal(f"{obstacle.reason}. {advice}")
    session = host.session
    assert session
    with closing(host):
        yield session
    if session.store.loss:
        raise Refusal(session.store.loss)


def _read(host: Host, args: Namespace) -> Session:
    session = host.read(host.named(args.campaign))
    warn(session.notices)
    return session


def _run(host: Host, args: Namespace) -> int:
    with _held(host, host.named(args.campaign), args) as session, closing(Door(host, args.listen)) as door:
        ExitGuard(host, door, full_screen=False)
        return line_mode.run(Conversation(session, GM, args.seed), args.json, door)


def _serve(host: Host, args: Namespace) -> int:
    with _held(host, host.named(args.campaign), args) as session, closing(Door(host, args.listen)) as door:
        ExitGuard(host, door, full_screen=False)
        warn(session.notices)
        line_mode.show([*door.open_for_the_gm(args.new_code).as_text(), "Ctrl+C stops; nothing is lost."])
        door.serve_until_stopped()
    return 0


def _new(host: Host, args: Namespace) -> int:
    game = args.game or args.rules
    if not game:
        raise Refusal(f"Say which game after the name:\n{games_explained()}")
    with _held(host, host.new(host.library.check_new_name(args.name), game), args) as session:
        if host.trouble:
            raise Refusal(f"The campaign could not be saved in {host.library.root}: {host.trouble}")
        host.remember_as_last()
    title, about = host.games.titles[game]
    print(f"Made the {title} campaign {session.world.name}; holmgang opens it.\nIts rules: {about}")
    return 0


def _list(host: Host, args: Namespace) -> int:
    campaigns = host.campaigns()
    name_width = max((len(each.name) for each in campaigns), default=0)
    game_width = max([6, *(len(each.game) for each in campaigns)])
    for each in campaigns:
        print(f"{each.name:{name_width}}  {each.game:{game_width}}  {each.status:18}  {listed(each.party)}".rstrip())
    if not campaigns:
        print(f"No campaigns in {host.library.root} yet; try holmgang demo or holmgang new.")
    return 0


def _check(host: Host, args: Namespace) -> int:
    from campaigns.files.campaign_file import read_file

    world, warnings, *_ = read_file(host.games, Path(args.file))
    warn(warnings)
    contents = f"{counted(len(world.people), 'character')}, {counted(len(world.encounters), 'encounter')}"
    print(f"{clean(args.file)} is fine: {world.name}, {host.games.titles[world.rules].title}, {contents}.")
    return 0


def _import(host: Host, args: Namespace) -> int:
    from referee.preparing.imports import Choices, document_at, document_from, import_documents

    documents = [
        document_from("standard input", sys.stdin.buffer) if name == "-" else document_at(name) for name in args.files
    ]
    choices = Choices(args.replace, args.keep_dodge, args.side, args.template)
    if args.dry_run:
        report = import_documents(_read(host, args), documents, choices, dry_run=True)
    else:
        advice = "Import from its roster screen instead, or quit it first"
        with _held(host, host.named(args.campaign), args, advice) as session:
            warn(session.notices)
            report = import_documents(session, documents, choices, dry_run=False)
    remark = " (a dry run: nothing has changed)" if args.dry_run else ""
    print(*report.lines, *report.advice, report.summary + remark, sep="\n")
    warn(report.failures)
    return int(bool(report.failures))


def _export(host: Host, args: Namespace) -> int:
    from referee.exporting import ExportForm, export

    form: ExportForm = "toml"
    if args.form:
        form = args.form
    elif args.excel:
        form = "csv"
    elif args.all:
        form = "recap"
    if args.excel and form != "csv":
        raise Refusal("--excel is for the roster; use it with --as csv")
    if args.all and form != "recap":
        raise Refusal("--all is for the recap; use it with --as recap")
    text = export(_read(host, args), form, everything=args.all, excel=args.excel)
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode())
    return 0


def _encounter_to_estimate(world: BaseWorld, typed: str | None) -> Encounter | None:
    """Returns the encounter that is meant, or None for the running fight."""
    from referee.commands.fight import encounters_of

    if typed is None and world.fight:
        return None
    match = encounters_of(world).look_up((typed or "").split(), whole=True)
    if match is None or len(match.candidates) > 1:
        fault = f"There is no encounter {quoted(typed)}" if typed else "No fight is running"
        raise Refusal(with_suggestion(fault, typed or "", [encounter.name for encounter in world.encounters]))
    return next(iter(match.candidates))


def _kind_to_balance(session: Session, typed: str) -> str:
    from referee.commands.looking import kinds_of

    kinds = kinds_of(session.store.save.world, session.game.sheets.stock_names)
    match = kinds.look_up(typed.split(), whole=True)
    if match is None or len(match.candidates) > 1:
        choices = [name for name, _ in kinds.names]
        raise Refusal(with_suggestion(f"There is no template or stock kind {quoted(typed)}", typed, choices))
    return next(iter(match.candidates))


def _estimate(host: Host, args: Namespace) -> int:
    """Prints a forecast or a balance chart. Ctrl+C stops it, and what has been counted is printed."""
    from referee.forecast.starting import MOST_FIGHTS, start_forecast
    from referee.requests import StartForecast

    if args.fights is not None and not 1 <= args.fights <= MOST_FIGHTS:
        raise Refusal(f"--fights takes 1 to {MOST_FIGHTS:,}")
    session = _read(host, args)
    world = session.store.save.world
    encounter = _encounter_to_estimate(world, args.encounter)
    kind = _kind_to_balance(session, args.kind) if args.command == "balance" else ""
    request = StartForecast(encounter, args.targets, kind)
    interrupted: list[int] = []
    before = signal.signal(signal.SIGINT, lambda number, _: interrupted.append(number))
    try:
        with start_forecast(session.game, world, request, args.seed, args.fights) as estimate:
            while estimate.running and not interrupted:
                time.sleep(POLL_SECONDS)
                estimate.poll()
                _show_progress(f"{estimate.progress()}  Ctrl+C stops")
    finally:
        signal.signal(signal.SIGINT, before)
        _show_progress("")
    print(json.dumps(estimate.as_json()) if args.json else "\n".join(estimate.reading().as_text()))
    return 128 + signal.SIGINT if interrupted else 0


def _show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{text}\x1b[K", end="", file=sys.stderr, flush=True)


SUBCOMMANDS: dict[str, Callable[[Host, Namespace], int]] = {
    "run": _run,
    "serve": _serve,
    "new": _new,
    "list": _list,
    "check": _check,
    "import": _import,
    "export": _export,
    "forecast": _estimate,
    "balance": _estimate,
}
