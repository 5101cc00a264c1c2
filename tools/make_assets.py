"""Make the icons and sounds in assets/: python tools/make_assets.py"""

import math
import random
import sys
import wave
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from PIL import Image, ImageDraw, ImageFilter

from companion.paths import ASSETS

FELT, FELT_LIGHT = "#14513A", "#1F6E50"
IVORY, IVORY_SHADED = "#FBF6E9", "#E9E0C9"
GOLD, GOLD_DARK, RED = "#E0AC35", "#A87714", "#B3261E"
CANVAS = 2048  # drawn large and scaled down, as Pillow does not smooth edges
SAMPLE_RATE = 11_025  # low, as every sound is in the offline app's first download


def blank() -> Image.Image:
    return Image.new("RGBA", (CANVAS, CANVAS))


def card(colour: str, back: bool = False) -> Image.Image:
    layer = blank()
    draw = ImageDraw.Draw(layer)
    draw.rounded_rectangle((594, 404, 1454, 1624), radius=90, fill=colour)
    if back:
        draw.rounded_rectangle((644, 454, 1404, 1574), radius=50, fill=RED)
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
    """Two backs, and a card with a crown."""
    picture = blank()
    hand = [
        (card(IVORY_SHADED, back=True), 19),
        (card(IVORY_SHADED, back=True), -19),
        (crowned(card(IVORY)), 0),
    ]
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
        picture.resize((side, side), Image.Resampling.BOX).save(ASSETS / name, optimize=True)


def moments(seconds: float) -> Iterator[float]:
    """How far through a sound each of its samples is, from 0 to 1."""
    length = round(SAMPLE_RATE * seconds)
    return (index / length for index in range(length))


def tone(seconds: float, *pitches: float, overtone: int = 2) -> Iterator[float]:
    """A struck note, which glides through its pitches. Phones' speakers give little below 300 Hz."""
    phase, path = 0.0, (*pitches, pitches[-1])
    for part in moments(seconds):
        place, along = divmod(part * (len(pitches) - 1), 1)
        phase += math.tau * (path[int(place)] * (1 - along) + path[int(place) + 1] * along) / SAMPLE_RATE
        ring = math.sin(phase) + 0.3 * (1 - part) * math.sin(overtone * phase)
        yield ring * min(part * seconds / 0.004, 1) * (1 - part) ** 2


def rush(seconds: float, peak: float, bright: float, fades_to: float) -> Iterator[float]:
    """Noise that is loudest at the part `peak`, while its brightness goes from one value to the other."""
    noise, level = random.Random(10), 0.0
    for part in moments(seconds):
        level += (noise.uniform(-1, 1) - level) * (bright + (fades_to - bright) * part)
        yield level * min(part / peak, (1 - part) / (1 - peak)) ** 1.5


def mixed(*voices: tuple[float, float, Iterable[float]]) -> list[float]:
    """Each voice is its start in seconds, its volume and its samples."""
    tracks = [
        [0.0] * round(SAMPLE_RATE * start) + [volume * sample for sample in samples]
        for start, volume, samples in voices
    ]
    return [sum(samples) for samples in zip_longest(*tracks, fillvalue=0.0)]


def sounds() -> dict[str, tuple[float, list[float]]]:
    """Each with its loudness. A card is heard a hundred times a round, so it is the softest."""
    riffle = [(0.04 * n, 0.7 - 0.06 * n, rush(0.02, 0.1, 0.9, 0.5)) for n in range(1, 8)]
    crackle = [(start, 0.5, rush(0.012, 0.1, 1, 1)) for start in (0.13, 0.21, 0.25, 0.34, 0.43)]
    fanfare = [(0.07 * n, 0.8, tone(0.16, pitch)) for n, pitch in enumerate((523, 659, 784))]
    return {
        "card": (0.35, mixed((0, 1, rush(0.05, 0.06, 0.8, 0.2)), (0.004, 0.5, tone(0.07, 330, 220)))),
        "pickup": (0.5, mixed((0, 0.8, rush(0.36, 0.6, 0.15, 0.6)), *riffle)),
        "burn": (0.7, mixed((0, 1, rush(0.55, 0.15, 0.6, 0.08)), (0, 0.25, tone(0.3, 180, 90)), *crackle)),
        "skip": (0.5, mixed((0, 1, tone(0.09, 520, 780)), (0.11, 1, tone(0.12, 700, 1050)))),
        "reverse": (0.5, mixed((0, 1, tone(0.36, 440, 880, 440, 392, overtone=3)))),
        "out": (0.6, mixed(*fanfare, (0.21, 1, tone(0.36, 1047)), (0.21, 0.4, tone(0.36, 784)))),
        "refusal": (0.6, mixed((0, 1, tone(0.13, 392)), (0.13, 1, tone(0.13, 294)))),
    }


def make_sounds() -> None:
    (ASSETS / "sounds").mkdir(exist_ok=True)
    for name, (loudness, samples) in sounds().items():
        gain = loudness * 32767 / max(map(abs, samples))
        with wave.open(str(ASSETS / "sounds" / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
            file.writeframes(
                b"".join(round(s * gain).to_bytes(2, sys.byteorder, signed=True) for s in samples)
            )


if __name__ == "__main__":
    make_icons()
    make_sounds()
