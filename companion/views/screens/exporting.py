"""Saving a backup, a group's file and the spreadsheet."""

import re
from datetime import datetime

from companion.app.exporting import backup_file, scores_file
from companion.problems import Problem
from companion.storage.backup import size_warning
from companion.views.runtime.device import Device


async def back_up(device: Device) -> None:
    """Make a backup and hand it to the device to save. Any screen may call this."""
    data, gap = await backup_file(device.library)
    await _save(device, "json", data, gap, size_warning(len(data)))


async def send_group(device: Device) -> None:
    """Make a backup of the group that is shown, and hand it to the device to save."""
    name = re.sub(r"\W+", "-", device.library.register.name or "").strip("-")
    data, gap = await backup_file(device.library, device.library.groups.current)
    await _save(device, "json", data, gap, size_warning(len(data)), name=f"palace-{name}")


async def export_scores(device: Device) -> None:
    await _save(device, "csv", *await scores_file(device.library, device.t, device.library.groups.current))


async def _save(
    device: Device, ending: str, data: bytes, *remarks: Problem | None, name: str = "palace"
) -> None:
    if said := " ".join(device.t.problem(remark) for remark in remarks if remark):
        device.say(said)
    today = datetime.fromtimestamp(device.library.stamps.now())
    await device.save_file(f"{name}-{today:%Y-%m-%d}.{ending}", data)
