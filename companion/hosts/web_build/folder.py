"""The target, a folder or a zip file, where a build removes only what an earlier build wrote."""

import shutil
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory


class BuildError(Exception):
    """The build stopped, for the reason given in one line."""


RECEIPT = ".palace-build"
# A zip entry is otherwise unpacked for its owner alone, and a web server is often another user.
_READABLE_FILE = 0o100644


def files_in(folder: Path) -> list[str]:
    """Every file below a folder, by its path from there, in order."""
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def write_zip(folder: Path, archive: Path, packed: tuple[str, ...] = ("",)) -> None:
    """With no dates in it, so that the same code makes the same build and is not offered as new.

    Only the files whose paths begin with one of `packed` are compressed.
    """
    with zipfile.ZipFile(archive, "w") as output:
        for name in files_in(folder):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = _READABLE_FILE << 16
            compression = zipfile.ZIP_DEFLATED if name.startswith(packed) else zipfile.ZIP_STORED
            output.writestr(entry, (folder / name).read_bytes(), compression, compresslevel=9)


def check(target: Path) -> None:
    """Raise BuildError unless the target is new, empty or an earlier build."""
    if _names_a_zip(target):
        if target.exists() and not (zipfile.is_zipfile(target) and zipfile.Path(target, RECEIPT).exists()):
            raise BuildError(f"{target} is a file that build-web did not write. Name a new one.")
    elif target.exists() and not target.is_dir():
        raise BuildError(f"{target} is a file. Name a new or empty folder.")
    if target.is_dir() and any(target.iterdir()) and not (target / RECEIPT).is_file():
        raise BuildError(f"{target} holds files that build-web did not write. Name a new or empty folder.")


def replace(target: Path, site: Path) -> None:
    """Put a finished site in place of the last. Files added since, such as CNAME or .git, stay."""
    check(target)
    (_replace_zip if _names_a_zip(target) else _replace_folder)(target, site)


def _names_a_zip(target: Path) -> bool:
    return target.suffix.lower() == ".zip" and not target.is_dir()


def _replace_zip(target: Path, site: Path) -> None:
    # With a receipt inside, the unpacked folder can be built into as well.
    (site / RECEIPT).write_text("\n".join(files_in(site)), "utf-8")
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=target.parent) as beside:
        write_zip(site, Path(beside, "site.zip"))
        Path(beside, "site.zip").replace(target)


def _replace_folder(target: Path, site: Path) -> None:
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
