"""The file is a zip of parts, most of them XML. Each part has a list of links to other parts."""

import io
import itertools
import posixpath
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypeAlias
from urllib.parse import unquote

from lxml import etree

MAX_BYTES = 250_000_000  # of the file, and of its parts once unpacked
OFFICE_LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
LINK_ID = f"{{{OFFICE_LINKS}}}id"  # the attribute by which an element uses one of its part's links
PACKAGE_LINKS = "http://schemas.openxmlformats.org/package/2006/relationships"
_TYPES = "[Content_Types].xml"

Element: TypeAlias = etree._Element


class TooLargeError(Exception):
    pass


def check_limit(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise TooLargeError(f"too large: the limit is {limit:,} {what}")


def parse(xml: bytes) -> Element:
    # lxml keeps namespace prefixes as they are, and Excel needs that.
    return etree.fromstring(xml, etree.XMLParser(resolve_entities=False))


def xml_of(root: Element) -> bytes:
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True)


def add_child(parent: Element, tag: str, **attributes: str) -> Element:
    """A new last child, in its parent's namespace."""
    return etree.SubElement(parent, f"{{{etree.QName(parent).namespace}}}{tag}", attributes)


def insert_after(parent: Element, child: Element, earlier_tags: str) -> None:
    """Excel insists on the order of elements, so `earlier_tags` lists all that may come first."""
    tags = earlier_tags.split()
    earlier = [each for each in parent.iterfind("*") if etree.QName(each).localname in tags]
    parent.insert(parent.index(earlier[-1]) + 1 if earlier else 0, child)


def child_of(parent: Element, tag: str, earlier_tags: str) -> Element:
    """The child with this tag, which is added if there is none."""
    child = parent.find(f"{{*}}{tag}")
    if child is None:
        child = add_child(parent, tag)
        insert_after(parent, child, earlier_tags)
    return child


def remove(element: Element) -> None:
    parent = element.getparent()
    assert parent is not None
    parent.remove(element)


class Link(NamedTuple):
    kind: str  # a URL, whose last word says what is linked, such as ".../drawing"
    target: str  # a part's name, or an address outside the file


class Package:
    def __init__(self, data: bytes) -> None:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(part.file_size for part in archive.infolist())
            check_limit(size, MAX_BYTES, "bytes, unpacked")
            self.parts = {name: archive.read(name) for name in archive.namelist()}

    def to_bytes(self, is_packed: bool = True) -> bytes:
        check_limit(sum(map(len, self.parts.values())), MAX_BYTES, "bytes, unpacked")
        file = io.BytesIO()
        method = zipfile.ZIP_DEFLATED if is_packed else zipfile.ZIP_STORED
        with zipfile.ZipFile(file, "w") as archive:
            for name, data in self.parts.items():
                part = zipfile.ZipInfo(name)  # with a fixed date
                part.create_system = 0  # or the system that wrote it would be recorded
                archive.writestr(part, data, method, compresslevel=1)
        return file.getvalue()

    @contextmanager
    def editing(self, part: str) -> Iterator[Element]:
        """The part's XML, for a `with` block to change. A missing part is a new list of links."""
        root = parse(self.parts.get(part) or f'<Relationships xmlns="{PACKAGE_LINKS}"/>'.encode())
        before = xml_of(root)
        yield root
        if (after := xml_of(root)) != before:
            self.parts[part] = after

    def links(self, part: str) -> dict[str, Link]:
        """A part's links by their ids. The part "" is the file itself."""
        found = {}
        for link in parse(self.parts.get(_links_part(part), b"<none/>")).iterfind("*"):
            target = link.get("Target", "")
            if link.get("TargetMode") != "External":
                path = posixpath.join("/", posixpath.dirname(part), unquote(target))
                target = posixpath.normpath(path).lstrip("/")
            found[link.get("Id", "")] = Link(link.get("Type", ""), target)
        return found

    def linked(self, part: str, kind: str) -> str:
        """The first part of a kind, such as "styles", that `part` links to. Empty if none."""
        links = self.links(part).values()
        return next((link.target for link in links if link.kind.endswith(f"/{kind}")), "")

    def link(self, part: str, link: Link, link_id: str = "") -> str:
        """Add a link from `part`, and return its id."""
        taken = self.links(part)
        link_id = link_id or next(f"rId{n}" for n in itertools.count(1) if f"rId{n}" not in taken)
        target = posixpath.relpath(f"/{link.target}", f"/{posixpath.dirname(part)}")
        with self.editing(_links_part(part)) as links:
            add_child(links, "Relationship", Id=link_id, Type=link.kind, Target=target)
        return link_id

    def unlink(self, part: str, kind: str = "") -> None:
        """Remove a part's links, or those of one kind, and the parts that only they led to."""
        ids = [key for key, link in self.links(part).items() if link.kind.endswith(kind)]
        if not ids:
            return
        before = self._reached_from("", set())
        with self.editing(_links_part(part)) as links:
            links[:] = [link for link in links if link.get("Id") not in ids]
        with self.editing(_TYPES) as types:
            for name in before - self._reached_from("", set()):
                self.parts.pop(name, None)
                self.parts.pop(_links_part(name), None)
                types[:] = [each for each in types if each.get("PartName") != f"/{name}"]

    def put_part(self, name: str, data: bytes, content_type: str) -> None:
        self.parts[name] = data
        if content_type != self._content_type(name):
            with self.editing(_TYPES) as types:
                types[:] = [each for each in types if each.get("PartName") != f"/{name}"]
                add_child(types, "Override", PartName=f"/{name}", ContentType=content_type)

    def copy(self, source: "Package", part: str, name: str = "") -> str:
        """Copy another file's part, and all that it links to. Gives its name here."""
        name = name or self.free_part(part)
        self.put_part(name, source.parts[part], source._content_type(part))
        for link_id, link in source.links(part).items():
            self.link(name, link._replace(target=self.copy(source, link.target)), link_id)
        return name

    def free_part(self, like: str) -> str:
        """A name that no part has: `like`, or else `like` with another number."""
        stem, suffix = posixpath.splitext(like)
        taken = {name.lower() for name in self.parts}
        numbered = (f"{stem.rstrip('0123456789')}{n}{suffix}" for n in itertools.count(1))
        return next(name for name in itertools.chain([like], numbered) if name.lower() not in taken)

    def _content_type(self, part: str) -> str:
        types = {
            each.get("PartName") or each.get("Extension"): each.get("ContentType", "")
            for each in parse(self.parts[_TYPES]).iterfind("*")
        }
        return types.get(f"/{part}") or types.get(part.rpartition(".")[2], "")

    def _reached_from(self, part: str, reached: set[str]) -> set[str]:
        """Add to `reached` every part that links lead to from this one."""
        reached.add(part)
        for link in self.links(part).values():
            if link.target not in reached:
                self._reached_from(link.target, reached)
        return reached


def _links_part(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")
