"""Where the project and the frozen samples of each stored format are."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests/formats"
