"""The table's mouse and keys: typing in a cell, dragging a slider, dragging rows, and a menu for each row."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from PySide6.QtCore import QPoint, QRectF, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QCompleter, QLineEdit, QMenu

from bayesgui.view.widgets.cells import slider_track
from bayesgui.view.widgets.complaints import answered_at, withdraw_complaint
from bayesgui.view.widgets.parts import ENTER_KEYS
from bayesgui.view.widgets.slider import share_at
from bayesgui.view.widgets.table import Table

_SNAP = 0.012
_LEAST_SLIDE = 2
_NUDGES: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


def completer(names: list[str], parent: QLineEdit) -> QCompleter:
    made = QCompleter(names, parent)
    made.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
    return made


class CellEditor(QLineEdit):
    def __init__(self, table: "EditableTable", row: int, column: int) -> None:
        super().__init__(table.viewport())
        self.setObjectName("cell")
        self.setAccessibleName(table.columns[column].title)
        self._table, self._row, self._column = table, row, column
        self._edit, cell = table.columns[column].edit, table.cell(row, column)
        self._original = cell.text if cell.typed is None else cell.typed
        self._closed = False
        self.first_column = column
        """Where a run of Tabs began, and so where it goes on in the next row, as in a spreadsheet."""
        self.setText(self._original)
        self.selectAll()
        if completions := table.columns[column].completions:
            self.setCompleter(completer(list(completions()), self))
        area = table.visualRect(table.model().index(row, column))
        self.setGeometry(area.left(), area.top() + 2, area.width(), min(area.height() - 4, 28))
        self.show()
        self.setFocus()

    def commit(self) -> bool:
        """Returns whether the text was taken. If not, the editor stays, with the complaint beside it."""
        if self._closed:
            return True
        self._closed = True
        with self._table.answered(self._row, self._column):
            if self._edit and (self.isModified() or self.text() != self._original):
                self._edit(self._row, self.text())
            self.dismiss()
            return True
        self._closed = False
        return False

    def dismiss(self) -> None:
        self._closed = True
        if self.hasFocus():
            self._table.setFocus()
        self.hide()
        self.deleteLater()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            table = self._table
            if self.commit() and table.columns[self._column].boxed and self._row + 1 < table.count:
                table.setCurrentIndex(table.model().index(self._row + 1, self.first_column))
        elif event.key() == Qt.Key.Key_Escape:
            withdraw_complaint(self)
            self.dismiss()
        else:
            super().keyPressEvent(event)
        event.accept()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        table, here = self._table, (self._row, self._column)
        if self.commit():
            rows = (
                range(self._row, min(self._row + 2, table.count))
                if forwards
                else range(max(self._row - 1, 0), self._row + 1)
            )
            cells = [
                (row, at) for row in rows for at in range(self.first_column if forwards else 0, len(table.columns))
            ]
            for cell in (
                (cell for cell in cells if cell > here) if forwards else (cell for cell in cells[::-1] if cell < here)
            ):
                if editor := table.open_cell(*cell):
                    editor.first_column = min(self.first_column, cell[1])
                    return True
            table.focusNextPrevChild(forwards)
        return True

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if (
            event.reason() not in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason)
            and not self.commit()
        ):
            self.dismiss()

    @property
    def is_open(self) -> bool:
        return not self._closed


class EditableTable(Table):
    def __init__(self, name: str, row_height: int = 28, most_rows: int | None = None) -> None:
        super().__init__(name, row_height, most_rows)
        self.open_row: Callable[[int], object] | None = None
        self.remove: Callable[[list[int]], object] | None = None
        self.drop: Callable[[list[int], int], object] | None = None
        """Rows were dragged onto this one; -1 is above the table."""
        self.nudge: Callable[[int, int], object] | None = None
        """Alt with an arrow key moves a row from here to there."""
        self.is_form = False
        """Tab goes straight into its first cell."""
        self.fill_menu: Callable[[QMenu, int], object] | None = None
        self._pressed: tuple[QPoint, int] | None = None
        self._sliding: tuple[int, int] | None = None
        self._scroller = QTimer(self, interval=80)
        self._scroller.timeout.connect(self._scroll_towards_pointer)
        self._pointer = QPoint()
        self.verticalScrollBar().valueChanged.connect(self.commit_editor)

    def answered(self, row: int, column: int = 0) -> AbstractContextManager[None]:
        return answered_at(self.viewport(), self.visualRect(self.model().index(row, column)))

    def commit_editor(self) -> None:
        for editor in self.viewport().findChildren(CellEditor):
            if not editor.commit():
                editor.dismiss()

    def dismiss_editor(self) -> None:
        """What it was opened on may have changed."""
        for editor in self.viewport().findChildren(CellEditor):
            if editor.is_open:
                editor.dismiss()

    def open_cell(self, row: int, column: int) -> CellEditor | None:
        if not (self.columns[column].edit and self.columns[column].editable(row)):
            return None
        self.setCurrentIndex(self.model().index(row, column))
        return CellEditor(self, row, column)

    def show_menu(self, row: int, at: QPoint | None = None) -> None:
        if self.fill_menu and row >= 0:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            self.fill_menu(menu, row)
            menu.popup(at or self.viewport().mapToGlobal(self.visualRect(self.currentIndex()).bottomLeft()))

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if self.is_form and event.reason() == Qt.FocusReason.TabFocusReason:
            any(self.open_cell(0, at) for at in range(len(self.columns)))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        self.show_menu(
            self.rowAt(event.pos().y()) if by_mouse else self.currentIndex().row(),
            event.globalPos() if by_mouse else None,
        )

    def _track(self, row: int, column: int) -> QRectF:
        area = QRectF(self.visualRect(self.model().index(row, column)))
        track = slider_track(QRectF(area.topLeft() / self.zoom, area.size() / self.zoom))
        return QRectF(track.topLeft() * self.zoom, track.size() * self.zoom)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.commit_editor()
        point = event.position().toPoint()
        row, at = self.rowAt(point.y()), self.columnAt(point.x())
        if row < 0 or at < 0 or event.button() != Qt.MouseButton.LeftButton or event.modifiers():
            return super().mousePressEvent(event)
        column = self.columns[at]
        if column.slide and self.cell(row, at).slider is not None and point.x() <= self._track(row, at).right() + 6:
            # Until the pointer moves it is only a click, which selects the row.
            self._pressed, self._sliding = (point, row), (row, at)
            return None
        if column.press and self.cell(row, at).checked is not None:
            with self.answered(row, at):
                column.press(row)
            return None
        self._pressed = point, row
        # A press on several selected rows may be the start of dragging them all.
        if not self.selectionModel().isSelected(self.model().index(row, at)):
            super().mousePressEvent(event)

    def _slide(self, event: QMouseEvent, released: bool) -> None:
        assert self._sliding
        row, at = self._sliding
        share, mark = share_at(self._track(row, at), event.position().x()), self.cell(row, at).mark
        slide, self._sliding = self.columns[at].slide, None if released else self._sliding
        with self.answered(row, at):
            assert slide
            slide(row, mark if mark is not None and abs(share - mark) < _SNAP else round(share, 2), released)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position().toPoint()
        if self._sliding:
            if self._pressed is None or abs(self._pointer.x() - self._pressed[0].x()) > _LEAST_SLIDE:
                self._pressed = None
                self._slide(event, False)
        elif (
            self._pressed
            and self.drop
            and (self._pointer - self._pressed[0]).manhattanLength() > QApplication.startDragDistance()
        ):
            self._scroller.start()
            self._mark_drop()

    def _mark_drop(self) -> None:
        row = self.rowAt(min(self._pointer.y(), self.viewport().height() - 1))
        self.drop_row = max(self.rowAt(0) - 1, -1) if self._pointer.y() < 0 else row if row >= 0 else self.count - 1
        self.viewport().update()

    def _scroll_towards_pointer(self) -> None:
        bar, y = self.verticalScrollBar(), self._pointer.y()
        bar.setValue(bar.value() + (y > self.viewport().height()) - (y < 0))
        self._mark_drop()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._scroller.stop()
        pressed, target, self._pressed, self.drop_row = self._pressed, self.drop_row, None, None
        self.viewport().update()
        self._sliding = None if pressed else self._sliding
        if self._sliding:
            self._slide(event, True)
        elif pressed and target is not None and self.drop:
            with self.answered(max(target, 0)):
                self.drop(self.selected_rows(), target)
        elif pressed:
            row, at = pressed[1], self.columnAt(pressed[0].x())
            self.setCurrentIndex(self.model().index(row, at))
            self.clicked.emit(self.currentIndex())
            if self.columns[at].boxed or self.columns[at].press:
                self._activate(row, at)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if index.isValid() and self.columns[index.column()].press:
            self.mousePressEvent(event)
        elif index.isValid():
            self._activate(index.row(), index.column())

    def _activate(self, row: int, column: int) -> None:
        with self.answered(row, column):
            if press := self.columns[column].press:
                press(row)
            elif not self.open_cell(row, column) and self.open_row:
                self.open_row(row)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row, column, text = self.currentIndex().row(), self.currentIndex().column(), event.text()
        if row >= 0 and event.key() in (*ENTER_KEYS, Qt.Key.Key_F2):
            self._activate(row, column)
        elif row >= 0 and self.remove and event.key() == Qt.Key.Key_Delete:
            with self.answered(row):
                self.remove(self.selected_rows() or [row])
        elif self.nudge and event.modifiers() & Qt.KeyboardModifier.AltModifier and event.key() in _NUDGES:
            if 0 <= (to := row + _NUDGES[event.key()]) < self.count and row >= 0:
                self.nudge(row, to)
        elif event.key() == Qt.Key.Key_Space:
            event.ignore()
        elif text.strip() and text.isprintable() and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            if row >= 0 and (editor := self.open_cell(row, column)):
                editor.insert(text)
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Qt's would read every row."""
