"""The funder's report as a PDF and as a workbook."""

import shutil
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from typing import IO, Any

from collection.catalogue.catalogue import Catalogue
from collection.catalogue.scratch import scratch_folder
from collection.dates.days import day_in_words
from collection.design.colour import deepened, mix
from collection.errors import CollectionError
from collection.fleet.report import METHOD, Cell, Report, Seconds, Share, Table, in_words
from collection.formula_guard import FORMULA_STARTS
from collection.model.fields import Colours
from collection.publishing.printing import typesetting
from collection.publishing.printing.documents import typeset_apart
from collection.publishing.printing.pictures import Pictures
from collection.studio.web.templating import templates

_LISTED, _QUESTIONS = 12, 40  # on the page and in the PDF; the sheet has them all


def page_values(report: Report) -> dict[str, Any]:
    """For templates/parts/report.html."""
    accent = deepened((report.exhibition.colours if report.exhibition else Colours()).accent)
    return {
        "report": report,
        "accent": accent,
        "tint": mix(accent, "#ffffff", 0.9),
        "in_words": in_words,
        "listed": _LISTED,
        "most_questions": _QUESTIONS,
        "method": METHOD,
    }


def write_pdf(catalogue: Catalogue, report: Report, out: IO[bytes]) -> None:
    with scratch_folder(catalogue.folder) as folder:
        logo = ""
        if report.exhibition and report.exhibition.logo:
            with suppress(CollectionError):  # a damaged logo need not cost the report
                logo = Pictures(folder).within(catalogue.media.path(report.exhibition.logo), 50, 20)
        html = templates.get_template("report_print.html").render(
            page_values(report), logo=logo, made=day_in_words(date.today())
        )
        typesetting.source(folder, 0).write_text(html, "utf-8")
        typeset_apart(catalogue.folder, folder, lambda: None)
        with (folder / typesetting.RESULT).open("rb") as made:
            shutil.copyfileobj(made, out)


def write_xlsx(report: Report, out: IO[bytes]) -> None:
    """Numbers are numbers, and no text can run as a formula."""
    from openpyxl import Workbook

    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    notes = [[""], *([line] for line in (*report.remarks, *METHOD))]
    _sheet(
        workbook, "Summary", [report.title, ""], [["Period", report.period], *report.figures.items(), *notes]
    )
    chart = report.visits
    columns = ((each.name + " (part of a month)" * each.is_part, each.amount) for each in chart.columns)
    _add_chart(_sheet(workbook, f"Visits by {chart.unit}", [chart.unit.capitalize(), "Visits"], columns))
    for table in report.tables:
        _table(workbook, table)
    if report.questions:
        answers = (
            [question.title, question.note, *cells]
            for question in report.questions
            for cells in [(row.name, *row.cells) for row in question.rows] or [()]
        )
        _sheet(workbook, "Answers", ["Question", "About", *report.questions[0].headings], answers)
    workbook.save(out)


def _table(workbook: Any, table: Table) -> None:
    has_objects = any(row.about for row in table.rows)
    rows: list[list[Cell]] = [[row.name, *row.cells, *[row.about] * has_objects] for row in table.rows]
    _sheet(workbook, table.title, [*table.headings, *["Object"] * has_objects], [*rows, [""], [table.note]])


def _sheet(workbook: Any, title: str, headings: Iterable[str], rows: Iterable[Iterable[Cell]]) -> Any:
    from openpyxl.styles import Alignment, Font

    sheet = workbook.create_sheet(title)
    sheet.freeze_panes = "A2"
    for down, row in enumerate([headings, *rows], 1):
        for across, value in enumerate(row, 1):
            cell = sheet.cell(down, across)
            if isinstance(value, Seconds):
                cell.value, cell.number_format = value / 86400, "[h]:mm:ss"
            elif isinstance(value, Share):
                cell.value, cell.number_format = float(value), "0%"
            elif isinstance(value, int):
                cell.value, cell.number_format = value, "#,##0"
            elif value:
                cell.value = value
                cell.data_type, cell.quotePrefix = "s", value.startswith(FORMULA_STARTS)
                cell.alignment = Alignment(wrap_text=True, vertical="top")
            if down == 1:
                cell.font = Font(bold=True)
            width = sheet.column_dimensions[cell.column_letter]
            width.width = max(width.width, min(60, len(str(value)) + 3))
    return sheet


def _add_chart(sheet: Any) -> None:
    from openpyxl.chart import BarChart, Reference

    chart = BarChart()
    chart.title, chart.legend, chart.width, chart.height = sheet.title, None, 26, 11
    chart.x_axis.delete = chart.y_axis.delete = False
    chart.add_data(Reference(sheet, 2, 2, 2, sheet.max_row))
    chart.set_categories(Reference(sheet, 1, 2, 1, sheet.max_row))
    sheet.add_chart(chart, "D2")
