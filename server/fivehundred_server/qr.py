"""QR codes of links."""

from io import BytesIO

import segno


def qr_svg(link: str) -> bytes:
    svg = BytesIO()
    _encode(link).save(svg, kind="svg", border=2, dark="#000", light="#fff", omitsize=True, xmldecl=False)
    return svg.getvalue()


def print_qr(link: str) -> None:
    _encode(link).terminal(compact=True, border=2)


def _encode(link: str) -> segno.QRCode:
    # Trying all eight masks would hold up the event loop for several times as long.
    return segno.make_qr(link, error="m", mask=2)
