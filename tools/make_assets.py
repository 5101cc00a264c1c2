"""Make the icons and sounds in assets/: python tools/make_assets.py"""

import math
import random
import sys
import wave
from collections.abc import Iterable

from PIL import Image, ImageDraw, ImageFilter, ImageFont

from companion.paths import ASSETS
from companion.views.widgets.glyphs import FONTS

FELT, FELT_LIGHT = "#14513A", "#1F6E50"
IVORY, IVORY_SHADED = "#FBF6E9", "#E9E0C9"
GOLD, GOLD_DARK, RED, INK = "#E0AC35", "#A87714", "#B3261E", "#1D2420"
CANVAS = 2048  # drawn large and scaled down, as Pillow does not smooth edges
SAMPLE_RATE = 16_000


def blank() -> Image.Image:
    return Image.new("RGBA", (CANVAS, CANVAS))


def card(colour: str, suit: str = "", ink: str = INK) -> Image.Image:
    layer = blank()
    draw = ImageDraw.Draw(layer)
    draw.rounded_rectangle((594, 404, 1454, 1624), radius=90, fill=colour)
    if suit:
        font = ImageFont.truetype(ASSETS / FONTS["Symbols"], 250)
        draw.text((725 if ink == INK else 1323, 560), suit, font=font, fill=ink, anchor="mm")
    return layer


def crowned(layer: Image.Image) -> Image.Image:
    draw = ImageDraw.Draw(layer)
    tips = [(724, 860), (1024, 740), (1324, 860)]
    draw.polygon([(780, 1210), tips[0], (900, 1010), tips[1], (1148, 1010), tips[2], (1268, 1210)], fill=GOLD)
    for x, y in tips:
        draw.ellipse((x - 52, y - 52, x + 52, y + 52), fill=GOLD)
    draw.rounded_rectangle((772, 1240, 1276, 1330), radius=30, fill=GOLD_DARK)
    draw.polygon([(1024, 1010), (1074, 1085), (1024, 1160), (974, 1085)], fill=RED)
    return layer


def fan() -> Image.Image:
    """Three cards, the front one with a crown."""
    picture = blank()
    hand = [(card(IVORY_SHADED, "♠"), 19), (card(IVORY_SHADED, "♥", RED), -19), (crowned(card(IVORY)), 0)]
    for layer, angle in hand:
        turned = layer.rotate(angle, Image.Resampling.BICUBIC, center=(1024, 1800))
        shadow = blank()
        shadow.putalpha(turned.getchannel("A").point(lambda a: a * 0.45).filter(ImageFilter.GaussianBlur(26)))
        picture.alpha_composite(shadow, (0, 16))
        picture.alpha_composite(turned)
    return picture


def on_felt(cards: Image.Image, scale: float, rounded: bool) -> Image.Image:
    glow = Image.radial_gradient("L").resize((CANVAS, CANVAS), Image.Resampling.BICUBIC)
    felt = Image.composite(Image.new("RGBA", glow.size, FELT), Image.new("RGBA", glow.size, FELT_LIGHT), glow)
    side = round(CANVAS * scale)
    felt.alpha_composite(cards.resize((side, side), Image.Resampling.LANCZOS), ((CANVAS - side) // 2,) * 2)
    if rounded:
        corners = Image.new("L", felt.size)
        ImageDraw.Draw(corners).rounded_rectangle((0, 0, CANVAS, CANVAS), radius=CANVAS // 5, fill=255)
        felt.putalpha(corners)
    return felt


def make_icons() -> None:
    cards = fan()
    tile, square = on_felt(cards, 1, rounded=True), on_felt(cards, 0.95, rounded=False)
    maskable = on_felt(cards, 0.8, rounded=False)  # a launcher may crop all but the middle
    (ASSETS / "icons").mkdir(exist_ok=True)
    for name, picture, side in [
        ("favicon.png", tile, 64),
        ("icon.png", square, 1024),
        ("icons/apple-touch-icon-192.png", square, 192),
        ("icons/icon-192.png", tile, 192),
        ("icons/icon-512.png", tile, 512),
        ("icons/icon-maskable-192.png", maskable, 192),
        ("icons/icon-maskable-512.png", maskable, 512),
        ("icons/loading-animation.png", cards, 384),
    ]:
        picture.resize((side, side), Image.Resampling.LANCZOS).save(ASSETS / name, optimize=True)


def burn() -> Iterable[float]:
    """A rush of flame: noise that swells, darkens and dies."""
    noise, level, length = random.Random(10), 0.0, round(SAMPLE_RATE * 0.55)
    for index in range(length):
        part = index / length
        level += (noise.uniform(-1, 1) - level) * (0.5 - 0.44 * part)
        yield level * min(part / 0.15, 1) * (1 - part) ** 1.5


def refusal() -> Iterable[float]:
    """Two falling knocks, high enough for a phone's speaker."""
    length = round(SAMPLE_RATE * 0.13)
    for pitch in (392, 294):
        for index in range(length):
            part, phase = index / length, math.tau * pitch * index / SAMPLE_RATE
            yield (math.sin(phase) + 0.3 * math.sin(2 * phase)) * min(part / 0.04, 1) * (1 - part) ** 2


def make_sounds() -> None:
    (ASSETS / "sounds").mkdir(exist_ok=True)
    for name, samples in [("burn", list(burn())), ("refusal", list(refusal()))]:
        gain = 0.7 * 32767 / max(map(abs, samples))
        with wave.open(str(ASSETS / "sounds" / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
            file.writeframes(
                b"".join(round(s * gain).to_bytes(2, sys.byteorder, signed=True) for s in samples)
            )


if __name__ == "__main__":
    make_icons()
    make_sounds()
