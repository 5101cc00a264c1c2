"""Draw the pictures in assets/art: python tools/make_art.py

Soft shadows, glows and tilted edges are slow to draw on a phone, so they are baked into these.
"""

import math
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

from companion.paths import ASSETS
from companion.views.widgets.fonts import FONTS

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


def shrunk(image: Image.Image, width: int) -> Image.Image:
    return image.resize((width, width * image.height // image.width), Image.Resampling.LANCZOS)


def tinted(mask: Image.Image, colour: str) -> Image.Image:
    image = Image.new("RGBA", mask.size, colour)
    image.putalpha(ImageChops.multiply(mask, image.getchannel("A")))
    return image


def card(fill: str, edge: str, frame: str, shadow: int = 120) -> Image.Image:
    """Its shadow lies inside the picture, which has a card's proportions."""
    mask, outline = Image.new("L", (720, 1000)), (22, 16, 698, 962)
    ImageDraw.Draw(mask).rounded_rectangle((22, 36, 698, 978), 66, shadow)
    image = tinted(mask.filter(ImageFilter.GaussianBlur(10)), "black")
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle(outline, 62, fill, edge, 7)
    if frame:
        draw.rounded_rectangle((196, 150, 524, 828), 30, "#FCF4DC", frame, 6)
    return image


def card_back() -> Image.Image:
    image, pattern = card(PAPER, SHADE, ""), Image.new("RGBA", (720, 1000), DARK_RED)
    draw, mask = ImageDraw.Draw(pattern), Image.new("L", pattern.size)
    for start in range(-1000, 1720, 120):
        for lean in (-720, 720):
            draw.line((start, 0, start + lean, 1000), "#CF4A36", 14)
    ImageDraw.Draw(mask).rounded_rectangle((72, 66, 648, 912), 30, 255)
    image.paste(pattern, mask=mask)
    return image


def heap(cards: int) -> Image.Image:
    """The edges of so many cards, dropped on one another. The picture is 1.5 cards high, and as wide."""
    image, blank, chance = Image.new("RGBA", (750, 750)), shrunk(card(PAPER, "#A9A28B", ""), 360), Random(5)
    for depth in range(cards, 0, -1):
        spread = min(0.35 + depth / 12, 1)
        angle = chance.uniform(8, 34) * spread * (-1) ** depth
        tilted = blank.rotate(angle, Image.Resampling.BICUBIC, expand=True)
        x, y = 375 + chance.uniform(-95, 95) * spread, 375 + depth * 3
        image.alpha_composite(tilted, (round(x - tilted.width / 2), round(y - tilted.height / 2)))
    return image


def flames(colours: tuple[str, str], reach: float, seed: int) -> Image.Image:
    """One layer of a fire: tongues that are highest in the middle, from one colour up to another."""
    mask, chance = Image.new("L", (CANVAS, CANVAS)), Random(seed)
    draw = ImageDraw.Draw(mask)
    for across in (-1, -0.68, -0.34, 0, 0.34, 0.68, 1):
        height = 930 * reach * (1 - 0.52 * abs(across) ** 1.3) * chance.uniform(0.82, 1)
        phase, left, right = chance.uniform(0, math.tau), [], []
        for up in (step / 60 for step in range(61)):
            fanned = across * (130 + 290 * math.sin(up * 2)) * reach**0.5
            x = 512 + fanned + 42 * up * math.sin(phase + up * 7)
            half = 185 * reach**0.5 * (1 - up) ** 1.15 * min(1, up * 5) ** 0.5
            y = 990 - 40 * across**2 - up * height
            left.append((x - half, y))
            right.append((x + half, y))
        draw.polygon([*left, *reversed(right)], 255)
    rising = Image.linear_gradient("L").resize(mask.size).point(lambda low: 255 - (255 - low) / reach)
    foot, tip = (Image.new("RGBA", mask.size, colour) for colour in colours)
    image = Image.composite(foot, tip, rising)
    image.putalpha(mask.filter(ImageFilter.GaussianBlur(3)))
    return image


def sparks() -> Image.Image:
    mask, chance = Image.new("L", (CANVAS, CANVAS)), Random(2)
    for _ in range(46):
        angle, reach = chance.gauss(0, 0.65), chance.uniform(480, 900)
        spot = 512 + 0.55 * reach * math.sin(angle), 960 - reach * math.cos(angle)
        ImageDraw.Draw(mask).circle(spot, chance.uniform(4, 10), chance.randint(150, 255))
    return tinted(mask, "#FFD66B")


def glow() -> Image.Image:
    """White, to be tinted."""
    distance = Image.radial_gradient("L")
    return tinted(distance.point(lambda far: 255 * math.cos(min(far / 180, 1) * math.pi / 2) ** 2), "white")


def ring() -> Image.Image:
    """Three arrows that chase each other clockwise."""
    mask = Image.new("L", (CANVAS, CANVAS))
    for _ in range(3):
        draw = ImageDraw.Draw(mask)
        draw.arc((56, 56, 968, 968), 188, 271, 255, 36)
        draw.polygon(((506, 6), (606, 86), (506, 146)), 255)
        mask = mask.rotate(120, Image.Resampling.BICUBIC)
    return tinted(mask, GOLD)


if __name__ == "__main__":
    pictures = {
        "dunce": dunce_cap(),
        "card": shrunk(card(PAPER, "#C9C2AA", "#E3C878"), 324),
        "glass": shrunk(card("#1E9C9080", "#D5FFF8", "", shadow=0), 252),
        "back": shrunk(card_back(), 144),
        **{f"heap-{cards}": shrunk(heap(cards), 300) for cards in (1, 3, 7, 12, 20)},
        "fire-1": shrunk(flames(("#FF7A1A", "#D3200C"), 1, 3), 400),
        "fire-2": shrunk(flames(("#FFC52E", "#FF7A1A"), 0.74, 8), 320),
        "fire-3": shrunk(flames(("#FFFBE0", "#FFD84A"), 0.44, 5), 320),
        "sparks": shrunk(sparks(), 320),
        "glow": shrunk(glow(), 96),
        "ring": shrunk(ring(), 320),
    }
    for name, image in pictures.items():
        image.save(
            ASSETS / f"art/{name}.webp", quality=80, alpha_quality=100 if name == "glow" else 60, method=6
        )
