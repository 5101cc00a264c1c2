"""Starlette's static files, from several folders and with the same types on every system."""

import mimetypes
from pathlib import Path

from starlette.staticfiles import StaticFiles

# Browsers run these under no other type. Windows takes types from its registry, where they are often wrong.
_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}


def static_files(*folders: Path) -> StaticFiles:
    """Answers from the first of the folders that has the file."""
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    files = StaticFiles()
    files.all_directories = list(folders)
    return files
