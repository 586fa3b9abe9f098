"""The list of records, and what can be done to many of them at once."""

from fastapi import APIRouter, HTTPException, Response

from collection.backups import daily
from collection.catalogue import archiving, starter
from collection.catalogue.archiving import Progress
from collection.catalogue.change import Change
from collection.catalogue.drafts import by_priority
from collection.catalogue.listing import list_records
from collection.catalogue.numbers import number_key
from collection.errors import CollectionError
from collection.model.exhibition import Exhibition
from collection.model.problems import shortened
from collection.studio.ending import ending_soon
from collection.studio.forms.form import Form
from collection.studio.pages.objects import add_objects, take_objects_out
from collection.studio.pages.rights import WISHES, set_rights, wished
from collection.studio.pages.transfers import EXPORT_KINDS
from collection.studio.pages.translator_files import send_records
from collection.studio.selection import ORDERS, SHOWN, Search, carried, change_many, follow_change, selected
from collection.studio.signed import waiting_for
from collection.studio.web.context import Editor, own_page
from collection.studio.web.templating import counted
from collection.studio.wording import exhibition_names

router = APIRouter()

PAGE_SIZE = 25


@router.get("/")
def home(context: Editor) -> Response:
    return context.redirect("/records")


@router.get("/records")
def records(context: Editor, page: int = 1) -> Response:
    asked, archived = Search.given(context.request.query_params), None
    with context.catalogue.reading() as drafts:
        exhibitions, filters = by_priority(drafts), asked.filters
        found = list_records(drafts, asked.q, order=asked.sorting, page=page, size=PAGE_SIZE, **filters)
        if asked.q.strip() and asked.show != "archived":
            archived = list_records(drafts, asked.q, size=1, archived=True, years=filters["years"])
        offered = starter.offers(drafts)
        ending = [] if context.request.query_params else ending_soon(drafts)
        waiting = (
            [] if context.request.query_params else waiting_for(drafts, publisher=context.curator.publishes)
        )
    names, on_page = exhibition_names(exhibitions), {each.document.id for each in found.records}
    shows = {key: label for key, (label, _) in SHOWN.items()}
    for id, name in names.items():
        shows |= {f"in-{id}": f"In {name}", f"out-{id}": f"Not in {name}"}
    best = archived.records[0].document if archived and archived.records else None
    return context.page(
        "records",
        backup=daily.record(context.catalogue.folder),
        found=found,
        archived=archived and archived.total,
        archived_holder=best
        if best and best.number and number_key(best.number) == number_key(asked.q)
        else None,
        in_archive=Search(asked.q, "archived", asked.order, asked.since, asked.until).url + "1",
        offered=offered,
        ending=ending,
        waiting=waiting,
        asked=asked,
        carried=vars(asked),
        filters=shows,
        orders=ORDERS,
        exhibitions=names,
        shown={id for each in exhibitions for id in on_page.intersection(each.records)},
    )


@router.post("/selection")
def act_on_selection(context: Editor) -> Response:
    posted, back = context.posted, own_page(context.posted["back"] or "/records")
    with context.catalogue.reading() as drafts:
        ids, exhibitions = selected(drafts, posted), list(drafts.documents(Exhibition))
    many = counted(len(ids), "record")

    def ask(template: str, status: int = 200, **values: object) -> Response:
        return context.page(template, status, many=many, selection=carried(posted), back=back, **values)

    def archive(change: Change, progress: Progress) -> str:
        live = archiving.in_use(change, ids)
        left = _titles(archiving.archive_records(change, live, progress))
        return f"Archived {counted(len(live), 'record')}." + f" Taken out of {left}." * bool(left)

    def restore(change: Change, progress: Progress) -> str:
        count = len(ids) - len(archiving.in_use(change, ids))
        rejoined = _titles(archiving.unarchive_records(change, ids, progress))
        return f"Restored {counted(count, 'record')}." + f" Back in place in {rejoined}." * bool(rejoined)

    match posted["do"]:
        case "add" | "take-out":
            if posted["exhibition"] not in (names := exhibition_names(exhibitions)):
                raise CollectionError(
                    "That exhibition is archived or no longer there. Go back and reload the page."
                )
            act = add_objects if posted["do"] == "add" else take_objects_out
            return context.redirect(
                back, act(context, posted["exhibition"], names[posted["exhibition"]], ids)
            )
        case "archive":
            shown = set(ids).intersection(id for each in exhibitions for id in each.records)
            return ask("selection_archive", shown=len(shown))
        case "archive-agreed":
            return change_many(context, f"Archived {many}", archive, back)
        case "restore":
            return change_many(context, f"Restored {many} from the archive", restore, back)
        case "rights":
            return ask("selection_rights", form=Form(WISHES, {}))
        case "rights-agreed":
            wanted = wished(form := Form(WISHES, dict(posted.fields)))
            if form.errors:
                return ask("selection_rights", 422, form=form)
            return set_rights(context, ids, wanted, back)
        case "translate":
            return send_records(context, ids)
        case "export":
            return ask("exports", kinds=EXPORT_KINDS)
    raise HTTPException(400, "Go back and press the button for what should be done.")


@router.get("/selection/{token}")
def follow_selection(context: Editor, token: str, back: str = "/records") -> Response:
    return follow_change(context, token, own_page(back))


def _titles(exhibitions: list[Exhibition]) -> str:
    return shortened([each.title[:50] for each in exhibitions])
