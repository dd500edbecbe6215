"""A deck as the ZIP of parts that it is. Parts that nobody sets are copied byte for byte.

python-pptx would rewrite every XML part, and rename some, on saving.
"""

import hashlib
import posixpath
import shutil
from itertools import count
from pathlib import Path
from typing import TypeAlias
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from lxml import etree

from lecturereel.export.label import Label, format_of, read_label

Element: TypeAlias = etree._Element

LARGEST_PART = 1 << 29
"""Bytes. A larger part is only ever copied."""
_CONTENT_TYPES = "[Content_Types].xml"
_PARSER = etree.XMLParser(resolve_entities=False)


class Package:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._trees: dict[str, Element] = {}
        self._contents: dict[str, bytes] = {}
        self._edited: set[str] = set()
        self.names = archive.namelist()

    def read(self, part: str) -> bytes:
        if self._archive.getinfo(part).file_size > LARGEST_PART:
            raise BadZipFile(f"{part} is larger than {LARGEST_PART >> 20} MB")
        return self._archive.read(part)

    def labels(self) -> dict[str, Label]:
        """Our clips and stills, by part, wherever they are used."""
        labels = {}
        for member in self._archive.infolist():
            with self._archive.open(member) as file:
                is_candidate = member.file_size <= LARGEST_PART and format_of(file.read(8))
            if is_candidate and (label := read_label(self.read(member.filename))):
                labels[member.filename] = label
        return labels

    def tree(self, part: str) -> Element:
        if part not in self._trees:
            self._trees[part] = etree.fromstring(self.read(part), _PARSER)
        return self._trees[part]

    def edit(self, part: str) -> Element:
        """The part's tree, whose changes will be saved."""
        self._edited.add(part)
        return self.tree(part)

    def put(self, part: str, content: bytes) -> None:
        self._contents[part] = content

    def links(self, part: str, kind: str = "") -> dict[str, str]:
        """The parts that `part` refers to, by relationship id. The package itself is the part ''."""
        if _relationships_of(part) not in self.names:
            return {}
        return {
            link.attrib["Id"]: _resolve(part, link.attrib["Target"])
            for link in self.tree(_relationships_of(part)).iter("{*}Relationship")
            if link.get("TargetMode") != "External" and link.attrib["Type"].endswith(kind)
        }

    def add_picture(self, part: str, like: str, png: bytes) -> str:
        """Add a PNG and relate `part` to it as the relationship `like` does. Returns the new id."""
        name = _unused("ppt/media/poster{}.png", self.names)
        self.names.append(name)
        self.put(name, png)
        types = self.edit(_CONTENT_TYPES)
        tag = etree.QName(etree.QName(types).namespace, "Override")
        etree.SubElement(types, tag, PartName=f"/{name}", ContentType="image/png")
        links = self.edit(_relationships_of(part))
        model = next(link for link in links if link.get("Id") == like)
        new_id = _unused("rId{}", [link.get("Id") for link in links])
        target = posixpath.relpath(f"/{name}", posixpath.dirname(f"/{part}"))
        etree.SubElement(links, model.tag, Id=new_id, Type=model.get("Type"), Target=target)
        return new_id

    def unlink(self, part: str, link_id: str) -> None:
        """Drop a relationship, and its target too unless something else refers to that."""
        target = self.links(part).get(link_id)
        links = self.edit(_relationships_of(part))
        links[:] = [link for link in links if link.get("Id") != link_id]
        if target and not any(target in self.links(other).values() for other in ["", *self.names]):
            self.names = [name for name in self.names if name != target]
            types = self.edit(_CONTENT_TYPES)
            types[:] = [entry for entry in types if entry.get("PartName") != f"/{target}"]

    def save(self, path: Path, sealed: bool) -> None:
        """A sealed deck carries a checksum, which any other program breaks by saving it."""
        with ZipFile(path, "w") as output:
            for name in self.names:
                if name in self._edited:
                    xml = etree.tostring(self._trees[name], encoding="UTF-8", standalone=True)
                    output.writestr(ZipInfo(name), xml, ZIP_DEFLATED)
                elif name in self._contents:
                    output.writestr(ZipInfo(name), self._contents[name], ZIP_STORED)
                else:
                    self._copy(name, output)
            output.comment = _seal(output) if sealed else b""

    def _copy(self, name: str, output: ZipFile) -> None:
        member = self._archive.getinfo(name)
        copy = ZipInfo(name, member.date_time)
        copy.compress_type, copy.file_size = member.compress_type, member.file_size
        with self._archive.open(member) as source, output.open(copy, "w") as target:
            shutil.copyfileobj(source, target)


def is_sealed(archive: ZipFile) -> bool:
    """Whether the deck holds only what we wrote."""
    return archive.comment == _seal(archive)


def _seal(archive: ZipFile) -> bytes:
    members = [(member.filename, member.file_size, member.CRC) for member in archive.infolist()]
    return b"lecturereel " + hashlib.sha256(ascii(members).encode("ascii")).hexdigest().encode("ascii")


def _relationships_of(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def _resolve(part: str, target: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(f"/{part}"), target)).lstrip("/")


def _unused(pattern: str, taken: list[str]) -> str:
    return next(name for name in map(pattern.format, count(1)) if name not in taken)
