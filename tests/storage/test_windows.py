"""A file that someone is reading, on a system that then refuses to replace it."""

import errno
from pathlib import Path

import pytest

from companion.storage import windows_workarounds
from companion.storage.atomic import write_atomically
from companion.storage.documents import Documents


@pytest.fixture
def refuse(monkeypatch):
    """`refuse(2, 32)` fails the next two replacements with that code of Windows. Gives the pauses made."""
    pauses = []

    def refuse(times, code, method="replace"):
        real = getattr(Path, method)

        def unless_open(*arguments, **options):
            if len(pauses) >= times:
                return real(*arguments, **options)
            error = PermissionError(errno.EACCES, "Access is denied")
            error.winerror = code
            raise error

        monkeypatch.setattr(Path, method, unless_open)
        monkeypatch.setattr(windows_workarounds.time, "sleep", pauses.append)
        return pauses

    return refuse


@pytest.mark.parametrize("code", [5, 32])
def test_a_save_waits_for_a_reader_to_let_go(tmp_path, refuse, code):
    refuse(3, code)
    write_atomically(tmp_path / "file", b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"new"]


@pytest.mark.parametrize(("code", "waits"), [(32, True), (None, False)])
def test_a_refusal_that_lasts_is_raised_and_leaves_the_old_file(tmp_path, refuse, code, waits):
    (tmp_path / "file").write_bytes(b"old")
    pauses = refuse(1000, code)
    with pytest.raises(PermissionError):
        write_atomically(tmp_path / "file", b"new")
    assert bool(pauses) == waits and sum(pauses) < 1
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


def test_a_removal_waits_too(tmp_path, refuse):
    (tmp_path / "file").touch()
    refuse(3, 32, "unlink")
    Documents().remove(tmp_path / "file")
    assert not list(tmp_path.iterdir())
