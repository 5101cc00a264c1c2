"""The pile through a round: a bar for each play, a face where it was taken and a fire where it burned."""

from itertools import accumulate

import flet as ft

from companion.app.table.story import Story
from companion.scores.story import PileStory
from companion.views.widgets import theme
from companion.views.widgets.boxes import Box, layers, placed
from companion.views.widgets.faces import face
from companion.views.widgets.pen import Pen

# Each bar of a fire runs from charcoal to a white heat, so that no player's flat colour looks like it.
_FIRE = (
    '<linearGradient id="fire" x1="0" y1="1" x2="0" y2="0"><stop offset="0" stop-color="#3A1410"/>'
    '<stop offset="0.45" stop-color="#D92B0B"/><stop offset="0.8" stop-color="#FFB020"/>'
    '<stop offset="1" stop-color="#FFF7CF"/></linearGradient>'
)
# A round of small piles is not stretched to look like one of large ones.
_LEAST_TOP, _LEAST_BARS = 8, 24


def _is_clear(mark: Box, others: list[Box]) -> bool:
    """A mark is round, so its edges may be shared."""
    rim = mark.height * 0.16
    return not any(
        -mark.width + rim < mark.x - other.x < other.width - rim
        and -mark.height + rim < mark.y - other.y < other.height - rim
        for other in others
    )


def pile_chart(pen: Pen, story: Story, width: float, height: float) -> ft.Control:
    """A pile whose size is in doubt is faint, and has a plus after its number."""
    mark = max(min(height * 0.2, width / max(len(story.piles) * 0.7, 12), 44), 18)
    starts = [0, *accumulate(len(pile.sizes) + 1 for pile in story.piles)]
    step = (width - mark * 0.6) / max(starts[-1], _LEAST_BARS)
    card = (height - mark * 1.45) / max([_LEAST_TOP, *(max(pile.sizes) for pile in story.piles)])
    laid_out = list(zip(story.piles, starts, strict=False))
    bars = "".join(_bars(story, pile, start * step, step, card, height - 1) for pile, start in laid_out)
    floor = f'<rect y="{height - 1}" width="{width}" height="1" fill="#FFFFFF" opacity="0.25"/>'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">'
    svg = f"{head}<defs>{_FIRE}</defs>{floor}{bars}</svg>"
    parts: list[ft.Control] = [ft.Image(svg, width=width, height=height, exclude_from_semantics=True)]

    # Where marks would cover each other or a taller pile, those that matter most get the room.
    taken = [
        Box((start + place) * step, height - size * card, step, size * card)
        for pile, start in laid_out
        for place, size in enumerate(pile.sizes)
        if pile.fate
    ]
    for pile, start in sorted(laid_out, key=lambda one: (one[0] is not story.turning_point, -one[0].cards)):
        turns, tall = pile is story.turning_point, pile.cards * card
        size = mark * (1.3 if turns else 1 if tall > height / 3 else 0.8)
        middle, top = (start + len(pile.sizes) - 0.6) * step, height - tall - size - 2
        spots = [
            Box(min(max(middle - size * shift, 0), width - size), top, size, size)
            for shift in (0.5, 0.2, 0.8, 1.1, -0.1)
        ]
        spot = next((one for one in spots if _is_clear(one, taken)), spots[0] if turns else None)
        if not (pile.fate and spot):
            continue
        sign = face(story.faces[pile.seat], size, pen.scale)
        if pile.fate == "burn":
            sign = pen.write("🔥", size * 0.9, size * 1.2, font="Emoji")
        parts.append(placed(sign, spot, alignment=ft.Alignment.CENTER))
        taken.append(spot)
        label = f"{pile.cards}{'' if pile.sure else '+'}"
        across = size * (0.36 * len(label) + 0.15)
        beside = Box(spot.x - across, top, across, size)
        if (turns or tall > height / 3 or not pile.sure) and beside.x > 0 and _is_clear(beside, taken):
            ink = theme.GOLD if turns else theme.CARD
            number = pen.write(label, size * 0.58, across, ink, theme.DISPLAY)
            parts.append(placed(number, beside, alignment=ft.Alignment.CENTER))
            taken.append(beside)
    return layers(parts, width=width, height=height)


def _bars(story: Story, pile: PileStory, left: float, step: float, card: float, floor: float) -> str:
    fill, opacity = "#FFFFFF", 0.2
    if pile.fate:
        fill = "url(#fire)" if pile.fate == "burn" else theme.PLAYER_COLOURS[story.faces[pile.seat].colour]
        opacity = 1 if pile.sure else 0.5
    # Bars too thin to tell apart run together.
    across = step * 0.76 if step > 2.4 else step + 0.3
    return "".join(
        f'<rect x="{left + place * step:.2f}" y="{floor - size * card:.1f}" width="{across:.2f}" '
        f'height="{size * card:.1f}" rx="{min(across / 2, 3):.1f}" fill="{fill}" fill-opacity="{opacity}"/>'
        for place, size in enumerate(pile.sizes)
        if size
    )
