"""One table for the timeline and every list. It asks its columns only for the cells that are on screen."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    QSize,
    Qt,
)
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from bayesgui.figures.pen import Pen
from bayesgui.view import look
from bayesgui.view.widgets.cells import Cell, Column, paint_cell
from bayesgui.view.widgets.parts import as_tooltip, paint_opaquely

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_DISPLAY, _TIP, _ALIGNMENT = (
    Qt.ItemDataRole[name].value for name in ("DisplayRole", "ToolTipRole", "TextAlignmentRole")
)
_ACCESSIBLE = Qt.ItemDataRole.AccessibleTextRole.value
_HORIZONTAL = Qt.Orientation.Horizontal
_LEFT, _RIGHT = (
    (side | Qt.AlignmentFlag.AlignVCenter).value for side in (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight)
)
_MOST_CACHED_CELLS = 2000


class _Model(QAbstractTableModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.columns: Sequence[Column] = ()
        self.count = 0
        self.cache: dict[tuple[int, int], Cell] = {}

    def cell(self, row: int, column: int) -> Cell:
        if (row, column) not in self.cache:
            if len(self.cache) > _MOST_CACHED_CELLS:
                self.cache.clear()
            self.cache[row, column] = self.columns[column].cell(row)
        return self.cache[row, column]

    def rowCount(self, parent: Index = _ROOT) -> int:
        return self.count

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.columns)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _TIP, _ACCESSIBLE):
            return None
        cell = self.cell(index.row(), index.column())
        return as_tooltip(cell.tip or cell.text) if role == _TIP else cell.text or cell.tip

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _TIP, _ALIGNMENT) or orientation != _HORIZONTAL or section >= len(self.columns):
            return None
        column = self.columns[section]
        return (
            column.title
            if role == _DISPLAY
            else as_tooltip(column.title)
            if role == _TIP
            else _RIGHT
            if column.numbers
            else _LEFT
        )

    def set_columns(self, columns: Sequence[Column]) -> None:
        """Without a reset, which would lose the selection."""
        old, new = len(self.columns), len(columns)
        if new != old:
            (self.beginInsertColumns if new > old else self.beginRemoveColumns)(_ROOT, min(old, new), max(old, new) - 1)
        self.columns = columns
        if new != old:
            (self.endInsertColumns if new > old else self.endRemoveColumns)()

    def resize(self, count: int) -> None:
        if count > self.count:
            self.beginInsertRows(_ROOT, self.count, count - 1)
            self.count = count
            self.endInsertRows()
        elif count < self.count:
            self.beginRemoveRows(_ROOT, count, self.count - 1)
            self.count = count
            self.endRemoveRows()


class Table(QTableView):
    """It shows; `EditableTable` adds the mouse and the keys."""

    def __init__(self, name: str, row_height: int = 28, most_rows: int | None = None) -> None:
        """With `most_rows` it is as tall as its rows, up to that many."""
        super().__init__(showGrid=False, wordWrap=False)
        self.setAccessibleName(name)
        self.setTabKeyNavigation(False)
        self._model = _Model(self)
        self.setModel(self._model)
        self._row_height, self._most_rows = row_height, most_rows
        self.zoom = 1.0
        self.current_row: int | None = None
        """It is tinted, and later rows are faded."""
        self.underline: Callable[[Pen, QRectF, int], None] | None = None
        """Paints across the foot of each row."""
        self.drop_row: int | None = None
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            # A header that follows the selection walks every row of it.
            header.setSelectionModel(QItemSelectionModel(self._model, self))
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setMinimumSectionSize(10)
            header.setSectionsClickable(False)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.horizontalHeader().setFixedHeight(22)
        paint_opaquely(self.viewport())
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(row_height)

    @property
    def columns(self) -> Sequence[Column]:
        return self._model.columns

    @property
    def count(self) -> int:
        return self._model.count

    def cell(self, row: int, column: int) -> Cell:
        return self._model.cell(row, column)

    def refresh(self, count: int | None = None, columns: Sequence[Column] | None = None) -> None:
        model, old = self._model, [(column.title, column.width) for column in self.columns]
        model.cache.clear()
        if count is not None and count != model.count:
            model.resize(count)
            self._fit()
        if columns is not None:
            model.set_columns(columns)
        if old != [(column.title, column.width) for column in self.columns]:
            model.headerDataChanged.emit(_HORIZONTAL, 0, len(self.columns) - 1)
            self._fit()
        self.viewport().update()

    def set_zoom(self, zoom: float) -> None:
        self.zoom = zoom
        self.verticalHeader().setDefaultSectionSize(round(self._row_height * zoom))
        self._fit()

    def selected_rows(self) -> list[int]:
        return sorted(set().union(*self._selected_ranges()))

    def _selected_ranges(self) -> list[range]:
        selection = self.selectionModel().selection()
        return [range(span.top(), span.bottom() + 1) for span in map(selection.at, range(selection.count()))]

    def select(self, row: int) -> None:
        index = self._model.index(row, max(self.currentIndex().column(), 0))
        flags = QItemSelectionModel.SelectionFlag
        self.selectionModel().setCurrentIndex(index, flags.ClearAndSelect | flags.Rows)

    def select_range(self, first: int, last: int) -> None:
        rows = QItemSelection(self._model.index(first, 0), self._model.index(last, len(self.columns) - 1))
        self.selectionModel().select(rows, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def _fit(self) -> None:
        spare = self.viewport().width() / self.zoom - sum(column.width for column in self.columns)
        stretch = sum(column.stretch for column in self.columns) or 1
        for at, column in enumerate(self.columns):
            self.setColumnWidth(at, int((column.width + max(spare, 0) * column.stretch / stretch) * self.zoom))
        if self._most_rows:
            header = 0 if self.horizontalHeader().isHidden() else self.horizontalHeader().height()
            self.setFixedHeight(header + min(self.count, self._most_rows) * self._row_height + (10 if spare < 0 else 0))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.model():
            self._model.cache.clear()

    def sizeHint(self) -> QSize:
        return QSize(200, 150)

    def resizeEvent(self, event: QResizeEvent) -> None:
        was_shown = self.visualRect(self.currentIndex()).bottom() in range(event.oldSize().height() + 1)
        super().resizeEvent(event)
        self._fit()
        if was_shown and self.current_row is not None:
            self.scrollTo(self.currentIndex())

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt would call back into Python a dozen times for each cell."""
        theme, view, zoom = look.theme(), self.viewport().rect(), self.zoom
        first, height = max(self.rowAt(0), 0), self._row_height
        rows = range(first, min(self.count, first + int(view.height() / height / zoom) + 1))
        last = self.columnAt(view.right())
        columns = range(max(self.columnAt(0), 0), last + 1 if last >= 0 else len(self.columns))
        spans = [(at, self.columnViewportPosition(at) / zoom, self.columnWidth(at) / zoom) for at in columns]
        selected = self._selected_ranges()
        focused, is_list = self.hasFocus(), self.current_row is None
        with QPainter(self.viewport()) as painter:
            painter.fillRect(view, theme.paper)
            painter.scale(zoom, zoom)
            pen = Pen(painter, theme)
            for row in rows:
                line = QRectF(0, self.rowViewportPosition(row) / zoom, view.width() / zoom, height)
                chosen = any(row in span for span in selected) and (focused or not is_list)
                if chosen or row == self.current_row:
                    painter.fillRect(line, theme.tint if row == self.current_row or is_list else theme.window)
                if chosen and not is_list:
                    painter.fillRect(QRectF(0, line.top(), 3, height), theme.accent if focused else theme.faint)
                painter.setOpacity(0.55 if self.current_row is not None and row > self.current_row else 1)
                for at, left, width in spans:
                    area = QRectF(left, line.top(), width, height - (10 if self.underline else 0))
                    paint_cell(pen, area, self.columns[at], self.cell(row, at))
                    if focused and is_list and (row, at) == (self.currentIndex().row(), self.currentIndex().column()):
                        pen.box(area.adjusted(1, 1, -1, -1), None, theme.accent, radius=5)
                painter.setOpacity(1)
                if self.underline:
                    self.underline(pen, line, row)
                if row == self.drop_row:
                    pen.box(line.adjusted(1, 1, -1, -1), None, theme.accent, radius=4, width=2)
