"""Boxes at fixed places, for a screen that is laid out like a picture, and how their contents move."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

import flet as ft


class Box(NamedTuple):
    """A rectangle. By `turns`, from 0 to 3, its content faces the bottom, left, top or right."""

    x: float
    y: float
    width: float
    height: float
    turns: int = 0

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def across(self) -> float:
        """Its width for whoever it faces."""
        return self.height if self.turns % 2 else self.width

    @property
    def down(self) -> float:
        return self.width if self.turns % 2 else self.height

    def part(self, left: float, top: float, across: float, down: float) -> "Box":
        """A box inside it, measured as by whoever it faces."""
        right, bottom = self.across - left - across, self.down - top - down
        x, y = ((left, top), (bottom, left), (right, bottom), (top, right))[self.turns]
        width, height = (down, across) if self.turns % 2 else (across, down)
        return Box(round(self.x + x, 1), round(self.y + y, 1), round(width, 1), round(height, 1), self.turns)

    def inset(self, across: float, down: float) -> "Box":
        return self.part(across, down, self.across - 2 * across, self.down - 2 * down)

    def rows(self, *heights: float, gap: float = 0) -> list["Box"]:
        """The box cut into rows, from the top. A height of -1 takes what the others leave."""
        return [self.part(0, top, self.across, down) for top, down in _stretches(self.down, heights, gap)]

    def columns(self, *widths: float, gap: float = 0) -> list["Box"]:
        """The box cut into columns, from the left. Those with a width of -1 share what the others leave."""
        return [
            self.part(left, 0, across, self.down) for left, across in _stretches(self.across, widths, gap)
        ]


def _stretches(whole: float, lengths: tuple[float, ...], gap: float) -> Iterable[tuple[float, float]]:
    spare = whole - gap * (len(lengths) - 1) - sum(length for length in lengths if length >= 0)
    start = 0.0
    for wanted in lengths:
        length = max(spare, 0) / lengths.count(-1) if wanted < 0 else wanted
        yield start, length
        start += length + gap


def square(centre: tuple[float, float], side: float) -> Box:
    return Box(centre[0] - side / 2, centre[1] - side / 2, side, side)


def placed(content: ft.Control | None, box: Box, **styles: Any) -> ft.Container:
    """Content for a stack, at the box's place and of its size. It is not turned."""
    return ft.Container(content, left=box.x, top=box.y, width=box.width, height=box.height, **styles)


def facing(content: ft.Control, box: Box, **styles: Any) -> ft.Container:
    """Content for a stack, in the middle of the box, and turned to the side that the box faces."""
    turned = ft.RotatedBox(content=content, quarter_turns=box.turns)
    return placed(turned, box, alignment=ft.Alignment.CENTER, **styles)


def layers(parts: Iterable[ft.Control], **styles: Any) -> ft.Stack:
    """One over another. What sticks out is not cut off."""
    return ft.Stack(list(parts), clip_behavior=ft.ClipBehavior.NONE, **styles)


def read_together(parts: list[ft.Control], boxes: Sequence[Box]) -> ft.Control:
    """For a stack: parts that lie in these boxes, which a screen reader finishes before it goes on."""
    left, top = min(box.x for box in boxes), min(box.y for box in boxes)
    right, bottom = max(box.x + box.width for box in boxes), max(box.y + box.height for box in boxes)
    group = ft.Semantics(
        content=layers([placed(layers(parts), Box(-left, -top, right, bottom))]), container=True
    )
    return placed(group, Box(left, top, right - left, bottom - top))


@cache
def moving(milliseconds: int, curve: ft.AnimationCurve, motion: bool) -> ft.Animation | None:
    """An animation, or None for someone who wants less motion."""
    return ft.Animation(milliseconds, curve) if motion else None
