import sys

from bayesgui.cli import program

sys.exit(program())
