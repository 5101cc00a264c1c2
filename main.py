"""The entry point for `flet build`. On a computer, run `palace`."""

import sys

if sys.platform == "emscripten":
    from companion.hosts.browser import run
else:
    from companion.hosts.phone import run

run()
