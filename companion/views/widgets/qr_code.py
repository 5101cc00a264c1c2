"""A link as a picture that another phone's camera can read."""

import io
from functools import lru_cache

import flet as ft

from companion.views.widgets.basics import described


@lru_cache(maxsize=4)
def _picture(link: str) -> bytes:
    import segno

    picture = io.BytesIO()
    segno.make(link, micro=False).save(picture, kind="png", scale=8, border=3, light="white")
    return picture.getvalue()


def qr_code(link: str, label: str, width: float, height: float) -> ft.Control:
    """As large as suits a screen of this size. A screen reader reads `label`."""
    side = min(width - 60, max(height - 320, 180), 320)
    code = ft.Image(src=_picture(link), width=side, height=side, border_radius=12)
    return ft.Container(described(label, code, "qr-code"), alignment=ft.Alignment.CENTER)
