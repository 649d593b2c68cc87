"""The front end in a notebook. Importing this module needs the `widget` extra."""

import re
from typing import Any

from boardrules.core._extras import needs_extra
from boardrules.ui._app import FRONT_END, App
from boardrules.ui._table import Table

with needs_extra("widget", package="anywidget", feature="boardrules.ui.widget"):
    import anywidget
    import traitlets


def _script() -> str:
    """Join the modules, as a notebook loads only one."""
    modules = sorted(path for path in FRONT_END.glob("*.js") if path.name != "index.js")
    text = "".join(path.read_text("utf-8") for path in modules)
    return re.sub(r"(?m)^import .*\n", "", text)


class TableWidget(anywidget.AnyWidget):
    """A table in a notebook."""

    _esm = _script()
    _css = (FRONT_END / "style.css").read_text("utf-8")
    _table_id = traitlets.Unicode().tag(sync=True)

    def __init__(self, table: Table) -> None:
        self._app = App([], max_memory=2**40, max_moves=1_000_000, time_limit=None)
        super().__init__(_table_id=self._app.add(table))
        self.on_msg(self._answer)

    @property
    def table(self) -> Table:
        """The game as it stands."""
        return self._app.table(self._table_id)

    def _answer(self, _: object, message: dict[str, Any], buffers: object) -> None:
        body: dict[str, Any] = {}
        try:
            _, body = self._app.handle(message["request"])
        except BaseException as error:  # The page must not wait for ever, after an interrupt too.
            body = {"error": f"{type(error).__name__}: {error}"}
            raise
        finally:
            self.send({"id": message["id"], "body": body})
