"""Withdrawing and erasing a record or one of its files, and the list of all that has been."""

from fastapi import APIRouter, Response

from collection.catalogue import withdrawals
from collection.fleet.kiosks import all_kiosks
from collection.model import places
from collection.model.record import Record
from collection.publishing import withdrawing
from collection.studio.web.context import Editor, Publisher, or_404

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
    named = [(each, places.place(each.document, each.path)) for each in files if each.name not in gone.files]
    return context.page("withdraw", record=record, files=named, is_gone=gone.has_record(id))
