"""Importing a catalogue, undoing an import, and exporting."""

from dataclasses import replace
from datetime import date
from functools import partial

from fastapi import APIRouter, HTTPException, Response
from starlette.responses import FileResponse

from collection.catalogue.media import kind_of
from collection.errors import CollectionError
from collection.exchange import limits
from collection.exchange.imports.log import Undone, imports, kept_by, undo_import
from collection.exchange.translator_files import is_translators_file
from collection.interface.locales import language_name
from collection.model.comparison import Difference
from collection.studio.import_batch import ENCODINGS, Batch
from collection.studio.jobs import Cancelled, Desk, Job, desks
from collection.studio.pages.translator_files import check_returned
from collection.studio.selection import carried, selected
from collection.studio.web.context import Context, Editor, or_404
from collection.studio.web.templating import language_menu

router = APIRouter()
_KEPT_LISTED = 500
EXPORT_KINDS = {
    "xlsx": ("Spreadsheet (XLSX)", "Labels and descriptions, to edit in Excel and import again."),
    "csv": ("Plain table (CSV)", "The same columns, for a collection system."),
    "json": ("Whole records (JSON)", "With stories, games and translations. Pictures are only named."),
    "json-with-pictures": (
        "Whole records with their pictures (JSON)",
        "All of that, with pictures, films and recordings. It can be large.",
    ),
    "lido": ("LIDO 1.1", "The museum standard that portals and aggregators take."),
    "linked-art": ("Linked Art", "Linked data, as JSON-LD."),
}


@router.api_route("/imports", methods=["GET", "POST"])
def start_import(context: Editor) -> Response:
    error = ""
    if context.posting:
        try:
            uploads = context.posted.files("files")
            if returned := next((e for e in uploads if e.file and is_translators_file(e.file)), None):
                if uploads[1:]:
                    raise CollectionError(
                        f"“{returned.filename}” is a translator’s file. Upload it by itself."
                    )
                return check_returned(context, returned)
            return context.redirect(_begin(context).url)
        except CollectionError as refusal:
            error = str(refusal)
    with context.catalogue.reading() as drafts:
        logged = imports(drafts)
    unfinished = [each for each in desks(context).mine(context, Batch) if each.busy or not each.applying]
    status, text = 422 if error else 200, context.posted["text"]
    return context.page("imports", status, error=error, text=text, unfinished=unfinished, logged=logged)


@router.get("/imports/uploads/{upload}")
def review_import(context: Editor, upload: str) -> Response:
    return _review(context, desks(context).find(context, Batch, upload))


@router.post("/imports/uploads/{upload}")
def steer_import(context: Editor, upload: str) -> Response:
    batch, posted = desks(context).find(context, Batch, upload), context.posted
    with batch.lock:
        if batch.busy or batch.applying:
            return context.redirect(batch.url)
        if posted["do"] == "discard":
            desks(context).clear(batch)
            return context.redirect("/imports", "Nothing was imported, and the upload has been deleted.")
        if posted.number("round") != batch.round:
            return _review(
                context, batch, 409, "This import has been checked again since. Look it over first."
            )
        try:
            as_checked = batch.revise(posted)
        except CollectionError as error:
            return _review(context, batch, 422, str(error))
        if posted["do"] == "import" and as_checked and batch.ready:
            batch.apply()
            return context.redirect(batch.url)
        batch.check()
    early = "Nothing is imported yet: your changes are checked first."
    return context.redirect(batch.url, early if posted["do"] == "import" else "")


def _begin(context: Context) -> Batch:
    uploads, text = context.posted.files("files"), context.posted["text"]
    if not (uploads or text.strip()):
        raise CollectionError("Choose a file, or paste a record.")
    if len(text.encode()) > limits.PASTED_BYTES:
        raise CollectionError(
            f"Paste up to {limits.PASTED_BYTES // 1000} kB. Upload anything longer as a file."
        )
    batch = Batch(context)
    try:
        if uploads:
            batch.add(uploads)
        else:
            batch.paste(text)
        if not batch.files:
            raise CollectionError(
                "Those are all pictures or PDFs. Choose them together with the sheet that names them."
            )
    except BaseException:
        batch.remove_files()
        raise
    with batch.lock:
        desks(context).add(batch).check()
    return batch


def _review(context: Context, batch: Batch, status: int = 200, refusal: str = "") -> Response:
    if job := batch.waiting():
        return context.page("import_waiting", batch=batch, job=job)
    warnings = []
    if imported := batch.imported:
        warnings = [f"{each.path.name} {warning}" for each in imported.files for warning in each.warnings]
        warnings += imported.outcome.warnings
    return context.page(
        "import_done" if batch.applying else "import_review",
        status,
        batch=batch,
        refusal=refusal,
        typed=context.posted.fields if status == 422 else {},
        warnings=warnings,
        in_words=_in_words,
        fields=batch.field_menu(),
        languages=language_menu(regions=False),
        encodings=ENCODINGS,
        sheets={name: name for name in batch.sheets} if len(batch.sheets) > 1 else {},
        read_in=[language_name(code) for code in imported.outcome.languages] if imported else [],
    )


def _in_words(differences: list[Difference]) -> list[Difference]:
    """A dry run stores no picture, so there is none to show."""
    return [
        replace(
            each,
            before=each.before and f"Old {kind_of(each.before)}",
            after=each.after and f"New {kind_of(each.after)}",
            is_picture=False,
        )
        if each.is_picture
        else each
        for each in differences
    ]


class _Undoing(Desk):
    def __init__(self, context: Context, number: int) -> None:
        super().__init__(context)
        self.number = number


@router.api_route("/imports/{number}", methods=["GET", "POST"])
def earlier_import(context: Editor, number: int) -> Response:
    desk = next((each for each in desks(context).mine(context, _Undoing) if each.number == number), None)
    try:
        job = desk.waiting() if desk and not context.posting else None
    except Cancelled:
        assert desk
        desks(context).clear(desk)
        desk = job = None
    except Exception:
        assert desk
        desks(context).clear(desk)  # told once, so that the page can be opened to try again
        raise
    with context.catalogue.reading() as drafts:
        logged = or_404(next((each for each in imports(drafts) if each.id == number), None))
        kept = kept_by(drafts, number, _KEPT_LISTED)

    def undo(job: Job) -> Undone:
        progress = partial(job.report, total=logged.new + logged.changed)
        return undo_import(context.catalogue, number, author=context.author, progress=progress)

    if context.posting:
        if not (logged.undone_at or (desk and desk.busy)):
            desks(context).add(_Undoing(context, number)).start(undo)
        return context.redirect(context.path)
    undone: Undone | None = desk.job.outcome.result() if desk and desk.job and not job else None
    return context.page("import_earlier", logged=logged, job=job, undone=undone, kept=kept)


class _Export(Desk):
    """The file is written first, so that warnings come before the download."""

    gone = "This export is no longer here. Under Import and export, make it again."

    def write(self, format: str, only: list[str] | None, *, pictures: bool) -> None:
        from collection.exchange.exporting import FORMATS, export_records  # the writers are slow to import

        self.file = self.folder / f"records-{date.today()}{FORMATS[format].suffix}"
        self.media_type = FORMATS[format].media_type
        with self.file.open("wb") as out:
            self.warnings = export_records(self._catalogue, format, out, pictures=pictures, only=only)


@router.get("/exports")
def choose_export(context: Editor) -> Response:
    return context.page("exports", kinds=EXPORT_KINDS)


@router.post("/exports")
def start_export(context: Editor) -> Response:
    format, pictures, _ = context.posted["format"].partition("-with-pictures")
    if context.posted["format"] not in EXPORT_KINDS:
        raise CollectionError("Go back and choose a kind of file.")
    with context.catalogue.reading() as drafts:
        only = selected(drafts, context.posted) if carried(context.posted) else None
    export = desks(context).add(_Export(context))
    export.start(lambda _: export.write(format, only, pictures=bool(pictures)))
    return context.redirect(f"/exports/{export.id}")


@router.get("/exports/{export}")
def show_export(context: Editor, export: str) -> Response:
    found = desks(context).find(context, _Export, export)
    job = found.waiting()
    return context.page("export", export=found, job=job, size=0 if job else found.file.stat().st_size)


@router.get("/exports/{export}/file")
def download_export(context: Editor, export: str) -> Response:
    found = desks(context).find(context, _Export, export)
    if found.waiting():
        raise HTTPException(404)
    return FileResponse(found.file, media_type=found.media_type, filename=found.file.name)
