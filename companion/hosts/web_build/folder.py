"""The target folder, in which a build removes only what an earlier build wrote."""

import shutil
from pathlib import Path

from companion.hosts.web_build.errors import BuildError

RECEIPT = ".palace-build"


def files_in(folder: Path) -> list[str]:
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def check(target: Path) -> None:
    if target.exists() and not target.is_dir():
        raise BuildError(f"{target} is a file. Name a new or empty folder.")
    if target.is_dir() and any(target.iterdir()) and not (target / RECEIPT).is_file():
        raise BuildError(f"{target} holds files that build-web did not write. Name a new or empty folder.")


def replace(target: Path, site: Path) -> None:
    """Put a finished site in place of the last. Files added since, such as CNAME or .git, stay."""
    check(target)
    target.mkdir(parents=True, exist_ok=True)
    receipt = target / RECEIPT
    listed = receipt.read_text("utf-8", errors="replace").splitlines() if receipt.exists() else []
    old, new = set(listed) & set(files_in(target)), files_in(site)
    # Listed before they are written, so that a build which is cut short can be run again.
    receipt.write_text("\n".join(sorted(old.union(new))), "utf-8")
    shutil.copytree(site, target, dirs_exist_ok=True, copy_function=shutil.copyfile)
    for name in old.difference(new):
        (target / name).unlink()
    receipt.write_text("\n".join(new), "utf-8")
