"""A whole backup, made a few sessions at a time."""

import asyncio
import tracemalloc

import pytest

from companion.app.exporting import backup_file
from companion.app.library.opening import load_library
from companion.app.session.starting import start_session
from companion.referee import Rules
from companion.storage.backup import Backup, encode_backup
from companion.storage.disk import DirectDisk
from companion.storage.store import Store
from tests.support.evening import stored_sessions
from tests.support.refereed_sessions import fill


@pytest.mark.parametrize("stored", [0, 30])
def test_it_is_the_backup_of_all_that_is_stored_unsaved_and_not_deleted(tmp_path, stored):
    async def compare():
        library = await load_library(Store(tmp_path), DirectDisk())
        if stored:
            await library.find("s3")
            library.delete("s3")
            start_session(library, "open", ["Åse", "Bo"], Rules())
        made, gap = await backup_file(library)
        assert await library.close()
        sessions = stored_sessions(Store(tmp_path))
        assert len(sessions) == stored and bool(gap) == bool(stored)
        assert made == encode_backup(Backup(library.groups, sessions))

    if stored:
        fill(tmp_path, stored)
        (tmp_path / "done/newer.json").write_text('{"palace": {"1": {"format": 99}}}')
    asyncio.run(compare())


def test_the_sessions_are_never_all_in_memory(tmp_path):
    async def peak_by_size():
        library = await load_library(Store(tmp_path), DirectDisk())
        tracemalloc.start()
        try:
            made, _ = await backup_file(library)
            return tracemalloc.get_traced_memory()[1] / len(made)
        finally:
            tracemalloc.stop()

    fill(tmp_path, 100)
    assert asyncio.run(peak_by_size()) < 5
