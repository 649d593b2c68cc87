"""Small workbooks, written by libraries that share no code with the reader."""

import datetime
import io
import zipfile


def xlsx(sheets, hidden=()):
    import openpyxl

    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    return saved(book)


def xlsxwriter(sheets):
    import xlsxwriter

    with xlsxwriter.Workbook(stream := io.BytesIO(), {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for y, row in enumerate(rows):
                sheet.write_row(y, 0, row)
    return stream.getvalue()


def xls(sheets, hidden=()):
    import xlwt

    book, dates = xlwt.Workbook(), xlwt.easyxf(num_format_str="YYYY-MM-DD")
    durations = xlwt.easyxf(num_format_str="[h]:mm:ss")
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        sheet.visibility = int(name in hidden)
        for y, row in enumerate(rows):
            for x, value in enumerate(row):
                if value in ("#DIV/0!", "#REF!"):
                    sheet.row(y).set_cell_error(x, value)
                elif isinstance(value, datetime.timedelta):
                    sheet.write(y, x, value / datetime.timedelta(days=1), durations)
                elif isinstance(value, str) and value.startswith("="):
                    sheet.write(y, x, xlwt.Formula(value[1:]))
                elif isinstance(value, datetime.date):
                    sheet.write(y, x, value, dates)
                elif value is not None:
                    sheet.write(y, x, value)
    return saved(book)


def ods(sheets, hidden=()):
    from odf import opendocument, style, table, text

    book = opendocument.OpenDocumentSpreadsheet()
    unseen = style.Style(name="unseen", family="table")
    unseen.addElement(style.TableProperties(display="false"))
    book.automaticstyles.addElement(unseen)
    for name, rows in sheets.items():
        sheet = table.Table(name=name, **({"stylename": unseen} if name in hidden else {}))
        book.spreadsheet.addElement(sheet)
        for row in rows:
            sheet.addElement(line := table.TableRow())
            for value in row or [None]:
                line.addElement(cell := table.TableCell(**_ods_value(value)))
                if value is not None and not cell.getAttribute("formula"):
                    cell.addElement(text.P(text=str(value)))
    return saved(book)


def _ods_value(value):
    if value is None:
        return {}
    if isinstance(value, bool):
        return {"valuetype": "boolean", "booleanvalue": value}
    if isinstance(value, datetime.date):
        return {"valuetype": "date", "datevalue": value.isoformat()}
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(int(value.total_seconds()), 60)
        return {"valuetype": "time", "timevalue": f"PT{minutes // 60}H{minutes % 60}M{seconds}S"}
    if isinstance(value, str) and value.startswith("="):
        return {"formula": f"of:{value}"}
    if isinstance(value, str):  # LibreOffice saves an error as a formula whose text is empty.
        return {"valuetype": "string", **({"stringvalue": ""} if value[:1] == "#" else {})}
    return {"valuetype": "float", "value": value}


def saved(book):
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def edited(data, part, old, new):
    """Replace some bytes in one part of a zipped workbook, which is added if it is not there."""
    copy = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as source,
        zipfile.ZipFile(copy, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as target,
    ):
        parts = {part: b""} | {name: source.read(name) for name in source.namelist()}
        assert old in parts[part]
        for name, content in parts.items():
            target.writestr(name, content.replace(old, new, int(name == part)))
    return copy.getvalue()
