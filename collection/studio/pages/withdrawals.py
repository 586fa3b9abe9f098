"""Withdrawing and erasing a record or one of its files, and the list of all that has been."""

from fastapi import APIRouter, Response

from collection.backups import erasing
from collection.catalogue import withdrawals
from collection.catalogue.numbers import number_key
from collection.fleet.kiosks import all_kiosks
from collection.model import places
from collection.model.kinds import KINDS_BY_NAME
from collection.model.record import Record
from collection.publishing import withdrawing
from collection.studio.jobs import desks
from collection.studio.web.context import Administrator, Editor, Publisher, or_404
from collection.studio.wording import heading

router = APIRouter()


@router.get("/withdrawals")
def list_withdrawals(context: Editor) -> Response:
    with context.catalogue.reading() as drafts:
        log = drafts.withdrawals.entries[::-1]
        found = drafts.several(Record, list({each.record for each in log}))
        waiting = withdrawing.not_yet_heard(drafts)
        enrolled = sum(each.status != "revoked" for each in all_kiosks(drafts.connection))
    titles = {id: each.document.title for id, each in found.items()}
    erased = {each.file or each.record for each in log if each.erased}
    return context.page(
        "withdrawals", log=log, titles=titles, erased=erased, waiting=waiting, enrolled=enrolled
    )


@router.post("/withdrawals/{entry}/uncover")
def uncover(context: Publisher, entry: str) -> Response:
    data = context.catalogue.folder
    found = or_404(next((each for each in withdrawals.read_log(data).entries if each.id == entry), None))
    withdrawals.write(data, found.model_copy(update={"covers": {}}))
    return context.redirect("/withdrawals", "Visitors will meet it once you publish.")


@router.api_route("/records/{id}/withdraw", methods=["GET", "POST"])
def withdraw(context: Publisher, id: str) -> Response:
    catalogue = context.catalogue
    with catalogue.reading() as drafts:
        record, gone = or_404(drafts.find(Record, id)).document, drafts.withdrawals.withdrawn
        files = withdrawing.files_of(drafts, id)
        file = context.posted["file"] and withdrawing.find_file(drafts, id, context.posted["file"])
    if context.posting:
        withdrawing.withdraw(catalogue, id, file, author=context.author)
        return context.redirect("/withdrawals", "Withdrawn. Connected kiosks take it down within a minute.")
    left = (each for each in files if each.name not in gone.files)
    named = [(each, places.place(each.document, each.path.removesuffix(".file"))) for each in left]
    return context.page("withdraw", record=record, files=named, is_gone=gone.has_record(id))


@router.api_route("/records/{id}/erase", methods=["GET", "POST"])
def erase(context: Administrator, id: str, file: str = "") -> Response:
    catalogue, typed, errors = context.catalogue, context.posted["confirmation"], {}
    with catalogue.reading() as drafts:
        record = or_404(drafts.find(Record, id)).document
        attached = file and or_404(
            next((e for e in withdrawing.files_of(drafts, id) if e.name == file), None)
        )
        found = erasing.reach(drafts, id, file)
        keys = sorted(found.had_a_file - {("record", id), ("pack", record.pack)} if file else found.kept)
        others, mentions = (
            [
                heading(drafts, drafts.draft(KINDS_BY_NAME[kind], other).document, [])
                for kind, other in each[:20]
            ]
            for each in (keys, sorted(found.mentions))
        )
    wanted = record.number or id
    if context.posting and number_key(typed) == number_key(wanted):
        entry = erasing.erase(catalogue, id, file, author=context.author)
        desks(context).clear_all()
        return context.redirect(f"/withdrawals/{entry.id}")
    if context.posting:
        errors = {"confirmation": f"Nothing was erased. To go ahead, type {wanted}."}
    values = {"record": record, "file": attached, "others": others, "keeps_game": bool(found.kept_packs)}
    values["mentions"] = mentions
    return context.page("erase", 422 if errors else 200, typed=typed, wanted=wanted, errors=errors, **values)


@router.get("/withdrawals/{entry}")
def show_erasure(context: Editor, entry: str) -> Response:
    data = context.catalogue.folder
    found = or_404(next((e for e in withdrawals.read_log(data).entries if e.id == entry and e.erased), None))
    return context.page("erased", entry=found, backups=list(erasing.older_backups(data, found)))
