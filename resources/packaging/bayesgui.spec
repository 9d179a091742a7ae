# The PyInstaller recipe. `python3 run.py bundle` runs it from a regular install of the project.
import re
import shutil
import subprocess
import sys
from pathlib import Path

resources = Path(SPECPATH).parent
site = resources.parent
UNUSED_MODULES = [
    *("matplotlib", "pandas", "sklearn", "pyagrum", "pytest", "hypothesis", "mypy", "babel", "openpyxl"),
    *("tkinter", "setuptools", "yaml", "rich", "pygments", "ssl", "_hashlib", "PySide6.QtNetwork", "PySide6.QtTest"),
    *(f"scipy.{name}" for name in ("stats", "optimize", "spatial", "integrate", "interpolate", "ndimage", "signal", "fft")),
    *(f"PIL.{name}" for name in ("_avif", "_webp", "_imagingft", "_imagingcms", "_imagingtk")),
]
UNUSED_FILES = re.compile(
    r"Qt6(Quick|Qml|Pdf|VirtualKeyboard|EglF|Network)|translations.qt(?!base_zh)"
    r"|plugins.(egldevice|generic|imageformats.(?!.*svg)|platforms.libq(eglfs|linuxfb|minimal|vk|vnc)|platformthemes.*gtk)"
    r"|^lib(gtk|gdk|epoxy|cairo|pixman|pango|atk|atspi|harfbuzz\.|gio|krb5|gssapi|k5crypto|readline)"
)


def without_symbols(name, source, kind):
    """A Python built from source carries tens of megabytes of them. Libraries from wheels break if they are stripped."""
    if sys.platform != "linux" or not re.match(r"libpython|python3.*lib-dynload", name) or not shutil.which("strip"):
        return name, source, kind
    stripped = Path(workpath) / Path(name).name
    subprocess.run(["strip", "--strip-debug", "-o", stripped, source], check=True)
    return name, str(stripped), kind


analysis = Analysis(
    [str(site / "bayesgui" / "__main__.py")],
    pathex=[str(site)],
    datas=[(str(resources), "bayesgui_resources")],
    hiddenimports=["bayesgui_resources"],
    excludes=UNUSED_MODULES,
)
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name="bayesgui",
    console=False,
    icon=None if sys.platform == "linux" else str(resources / "icons" / "bayesgui.ico"),
)
files = [without_symbols(*entry) for entry in analysis.binaries + analysis.datas if not UNUSED_FILES.search(entry[0])]
folder = COLLECT(program, files, name="bayesgui")
if sys.platform == "darwin":
    documents = [{"CFBundleTypeExtensions": ["bayes"], "CFBundleTypeRole": "Editor"}]
    BUNDLE(folder, name="bayesgui.app", icon=str(resources / "icons" / "bayesgui.png"), info_plist={"CFBundleDocumentTypes": documents})
