"""Draw the dunce's cap, assets/art/dunce.webp: python tools/make_hat.py"""

import math

from PIL import Image, ImageDraw, ImageFont

from companion.paths import ASSETS
from companion.views.widgets.glyphs import FONTS

CANVAS, SIDE = 1024, 192  # drawn large and scaled down, as Pillow does not smooth edges
PAPER, SHADE, RED, DARK_RED, GOLD, INK = "#FFFDF6", "#E2D6B8", "#D8362A", "#A8231B", "#F2C14E", "#3A2410"
TIP, LENGTH, SPREAD = (512, 110), 870, 0.37


def arc(share: float, start: float = -1, end: float = 1) -> list[tuple[float, float]]:
    """A line round the cone, at a share of the way from its tip, between its left (-1) and right (1) edge."""
    angles = (SPREAD * (start + (end - start) * step / 32) for step in range(33))
    reach = LENGTH * share
    return [(TIP[0] + reach * math.sin(angle), TIP[1] + reach * math.cos(angle)) for angle in angles]


def dunce_cap() -> Image.Image:
    cap = Image.new("RGBA", (CANVAS, CANVAS))
    draw = ImageDraw.Draw(cap)
    for top, bottom, lit, shaded in ((0, 0.84, PAPER, SHADE), (0.84, 1, RED, DARK_RED)):
        draw.polygon([*arc(top), *reversed(arc(bottom))], lit)
        draw.polygon([*arc(top, 0.5), *reversed(arc(bottom, 0.5))], shaded)
    # The outline keeps it apart from the cream disc and from a light page.
    draw.line([TIP, *arc(1), TIP], INK, 30, joint="curve")
    draw.text((512, 650), "D", RED, ImageFont.truetype(ASSETS / FONTS["Display"], 350), anchor="mm")
    draw.ellipse((TIP[0] - 88, TIP[1] - 78, TIP[0] + 88, TIP[1] + 98), GOLD, INK, 26)
    tilted = cap.rotate(-9, Image.Resampling.BICUBIC, center=(512, 800), translate=(20, -12))
    return tilted.resize((SIDE, SIDE), Image.Resampling.LANCZOS)


if __name__ == "__main__":
    (ASSETS / "art").mkdir(exist_ok=True)
    dunce_cap().save(ASSETS / "art/dunce.webp", quality=85, method=6)
