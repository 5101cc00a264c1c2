"""Builds the static, installable web app that runs with no server."""

from companion.hosts.web_build.build import build_web
from companion.hosts.web_build.folder import BuildError

__all__ = ["BuildError", "build_web"]
