"""The baseline: a keypad and a label, in an app that has loaded pydantic and TinyDB."""

import flet as ft
from pydantic import BaseModel  # noqa: F401
from tinydb import TinyDB  # noqa: F401

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]


@ft.component
def Keypad() -> ft.Control:
    taps, set_taps = ft.use_state(0)
    keys: list[ft.Control] = [
        ft.Semantics(identifier=f"key-{rank}", content=ft.Button(rank, on_click=lambda: set_taps(taps + 1)))
        for rank in RANKS
    ]
    label = ft.Semantics(identifier="turn", container=True, content=ft.Text(f"Turn {taps}"))
    return ft.Column([label, ft.Row(keys, wrap=True)])


def main(page: ft.Page) -> None:
    page.render(Keypad)


if __name__ == "__main__":
    ft.run(main)
