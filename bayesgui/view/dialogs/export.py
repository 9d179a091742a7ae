"""Exporting the figure on show, with a preview."""

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QCheckBox, QWidget

from bayesgui.controller.worker import Worker
from bayesgui.figures.export import FORMATS, Page
from bayesgui.figures.figure import AnyFigure
from bayesgui.files.disk import write_bytes
from bayesgui.model.errors import InputError
from bayesgui.text.parsing import parse_count
from bayesgui.translation import _
from bayesgui.view.dialogs.paths import ask_to_save
from bayesgui.view.widgets.fields import read
from bayesgui.view.widgets.form_dialog import FormDialog
from bayesgui.view.widgets.parts import Choice, across, boxed, label, line_edit
from bayesgui.view.widgets.preview import Preview


class ExportDialog(FormDialog):
    def __init__(self, parent: QWidget, worker: Worker, figure: AnyFigure, suffix: str) -> None:
        super().__init__(parent, _("Export image"), _("Export…"))
        self._worker, self._figure = worker, figure.copy()
        formats = {
            ".png": _("PNG image"),
            ".svg": _("SVG drawing"),
            ".pdf": _("PDF page"),
            ".gif": _("Animated GIF of the playback"),
        }
        self.format = self.add(_("Format"), Choice(_("Format"), formats, suffix))
        width, height, dpi = str(QSettings().value("export size", "1920,1080,")).split(",")
        self.pixels_wide, self.pixels_high = line_edit(_("Width"), width, 80), line_edit(_("Height"), height, 80)
        self.dpi = line_edit(_("dpi"), dpi, 90, _("automatic"))
        self.add(
            _("Pixels"), boxed(across(self.pixels_wide, label("×"), self.pixels_high, label(_("dpi")), self.dpi, None))
        )
        self.dark = QCheckBox(_("Dark background"))
        self.form.addRow("", self.dark)
        self._preview = Preview()
        self.body.addWidget(self._preview)
        for signal in (
            self.pixels_wide.textEdited,
            self.pixels_high.textEdited,
            self.dpi.textEdited,
            self.dark.toggled,
        ):
            signal.connect(self._show_preview)
        self._show_preview()

    def _page(self) -> Page:
        dpi = read(self.dpi, parse_count) if self.dpi.text().strip() else None
        return Page.of(
            read(self.pixels_wide, parse_count), read(self.pixels_high, parse_count), dpi, self.dark.isChecked()
        )

    def _show_preview(self) -> None:
        try:
            self._preview.show_figure(self._figure, self._page())
            self.show_problem("")
        except InputError as error:
            self.show_problem(str(error))

    def apply(self) -> None:
        page, suffix, figure = self._page(), self.format.value, self._figure.copy()
        if suffix == ".gif":
            figure.show(figure.result, figure.result.last)
        path = ask_to_save(self, _("Export image"), f"{figure.result.scenario.title} {figure.name}", suffix)
        content = self._worker.run(_("Exporting…"), lambda: FORMATS[suffix](figure, page))
        write_bytes(path, content)
        QSettings().setValue(
            "export size", f"{page.pixels.width()},{page.pixels.height()},{page.dpi if self.dpi.text().strip() else ''}"
        )
