"""Build each picture into the Puzzle sheet: a shape for each piece, cropped from the one image.

The shapes wait below the page until Pictures.bas lays them out. XlsxWriter can't crop, or give a
picture a macro, so their XML is added to the finished file.
"""

from collections.abc import Iterator

from puzzle15.app.palette import INK, WHITE
from puzzle15.pictures import BUILT_IN, OWN, SIDES, built_in_file
from puzzle15.workbook.picture_plan import BADGE_POINTS, PREFIX, TILES, WAITING_POINTS, click_macro
from puzzle15.workbook.puzzle_sheet import BOARD_POINTS
from puzzle15.workbook.xlsx.package import OFFICE_LINKS, PACKAGE_LINKS

_DRAWING, _LINKS = "xl/drawings/drawing1.xml", "xl/drawings/_rels/drawing1.xml.rels"  # Puzzle's
_POINT, _WHOLE = 12_700, 100_000  # one point, and 100%, in the units of Office's drawing XML
_FIRST_ID = 1000  # after those of the buttons


def add_pictures(parts: dict[str, bytes], photo: bytes) -> None:
    """Add to the parts of a workbook's file. `photo` is empty if the player has given none."""
    jpegs = {name: built_in_file(name).read_bytes() for name in BUILT_IN}
    jpegs |= {OWN: photo} if photo else {}
    links = ""
    for name, jpeg in jpegs.items():
        parts[f"xl/media/{name}.jpeg"] = jpeg
        target = f'Target="../media/{name}.jpeg"'
        links += f'<Relationship Id="{name}" Type="{OFFICE_LINKS}/image" {target}/>'
    parts[_LINKS] = f'<Relationships xmlns="{PACKAGE_LINKS}">{links}</Relationships>'.encode()

    shapes = enumerate(_shapes(list(jpegs)), _FIRST_ID)
    anchors = "".join(xml.replace("{id}", str(number)) for number, xml in shapes)
    first = b"<xdr:twoCellAnchor"  # the pictures go behind the coach's marks
    parts[_DRAWING] = parts[_DRAWING].replace(first, anchors.encode() + first, 1)
    jpeg_type = b'<Default Extension="jpeg" ContentType="image/jpeg"/><Default '
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace(b"<Default ", jpeg_type, 1)


def _shapes(pictures: list[str]) -> Iterator[str]:
    """The XML of every shape of these pictures, from back to front."""
    for picture in pictures:
        for side in SIDES:
            for tile in range(1, side * side):
                yield _piece(f"{picture} {side} {tile}", picture, side, tile)
    for tile in TILES[1:]:
        yield _badge(tile)
    for picture in pictures:
        yield _piece(f"{picture} whole", picture, 1, 0)
        yield _piece(f"{picture} goal", picture, 1, 0)


def _piece(name: str, picture: str, side: int, tile: int) -> str:
    row, column = divmod(max(0, tile - 1), side)
    cuts = {"l": column, "t": row, "r": side - 1 - column, "b": side - 1 - row}
    crop = " ".join(f'{edge}="{_WHOLE * tiles // side}"' for edge, tiles in cuts.items())
    # It waits at its real size, as Excel may shrink an image to suit its shape when it saves.
    points = BOARD_POINTS // side
    return _anchored(
        f'<xdr:pic macro="[0]!{click_macro(tile)}">'
        f'<xdr:nvPicPr><xdr:cNvPr id="{{id}}" name="{PREFIX}{name}"/><xdr:cNvPicPr/></xdr:nvPicPr>'
        f'<xdr:blipFill><a:blip xmlns:r="{OFFICE_LINKS}" r:embed="{picture}"/>'
        f"<a:srcRect {crop}/><a:stretch><a:fillRect/></a:stretch></xdr:blipFill>"
        f'<xdr:spPr>{_frame(points)}<a:prstGeom prst="rect"><a:avLst/></a:prstGeom></xdr:spPr>'
        "</xdr:pic>",
        points,
    )


def _badge(tile: int) -> str:
    """A piece's number, on a white background so that it can be read on any photo."""
    corners = '<a:avLst><a:gd name="adj" fmla="val 30000"/></a:avLst>'
    return _anchored(
        f'<xdr:sp macro="[0]!{click_macro(tile)}" textlink=""><xdr:nvSpPr>'
        f'<xdr:cNvPr id="{{id}}" name="{PREFIX}number {tile}"/><xdr:cNvSpPr/></xdr:nvSpPr>'
        f'<xdr:spPr>{_frame(BADGE_POINTS)}<a:prstGeom prst="roundRect">{corners}</a:prstGeom>'
        f"{_fill(WHITE)}<a:ln><a:noFill/></a:ln></xdr:spPr><xdr:txBody>"
        '<a:bodyPr wrap="square" lIns="0" tIns="0" rIns="0" bIns="0" anchor="ctr"/>'
        f'<a:p><a:pPr algn="ctr"/><a:r><a:rPr lang="en-US" sz="800" b="1">{_fill(INK)}'
        '<a:latin typeface="Calibri"/></a:rPr>'
        f"<a:t>{tile}</a:t></a:r></a:p></xdr:txBody></xdr:sp>",
        BADGE_POINTS,
    )


def _anchored(shape: str, points: int) -> str:
    """The shape is unlocked, as Excel would not let VBA move a locked one on a protected sheet."""
    return (
        f'<xdr:absoluteAnchor><xdr:pos x="0" y="{WAITING_POINTS * _POINT}"/>'
        f'<xdr:ext cx="{points * _POINT}" cy="{points * _POINT}"/>{shape}'
        '<xdr:clientData fLocksWithSheet="0" fPrintsWithSheet="0"/></xdr:absoluteAnchor>'
    )


def _frame(points: int) -> str:
    return (
        f'<a:xfrm><a:off x="0" y="{WAITING_POINTS * _POINT}"/>'
        f'<a:ext cx="{points * _POINT}" cy="{points * _POINT}"/></a:xfrm>'
    )


def _fill(colour: str) -> str:
    return f'<a:solidFill><a:srgbClr val="{colour.removeprefix("#")}"/></a:solidFill>'
