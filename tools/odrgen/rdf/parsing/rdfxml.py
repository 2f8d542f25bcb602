"""Reading RDF/XML. Expat reads the XML first, so the RDF parser meets no entity, DTD or encoding."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from html import escape
from pathlib import Path
from typing import IO, NoReturn, cast
from xml.parsers import expat

from odrgen.base.codes.rdf_codes import RdfCode
from odrgen.base.diagnostics import Location, OdrgenError, failure
from odrgen.base.files.read import MEGABYTE
from odrgen.rdf.parsing.parser import ParsedGraphs, as_text
from odrgen.rdf.parsing.refusals import rdf_12
from odrgen.rdf.parsing.syntaxes import Syntax
from odrgen.rdf.parsing.unchecked import SCHEME, parse_unchecked

ENTITY_LIMIT = MEGABYTE
GROWTH_LIMIT = 20

_ATTRIBUTE_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"})
_TOO_MUCH = "entities expand to far more text than the file holds"


def read_rdfxml(content: bytes | str, path: Path, base: str | None, lenient: bool) -> ParsedGraphs:
    """Parse RDF/XML, refusing external entities and entities that expand past the limits."""
    text = _decoded(content, path)
    plain = _PlainXml(text, path)
    parsed = parse_unchecked(cast(IO[bytes], plain), text, path, Syntax.RDFXML, base, lenient=lenient)
    return ParsedGraphs(parsed.graphs, plain.prefixes, plain.base)


def _decoded(content: bytes | str, path: Path) -> str:
    """Return the document's text, in the encoding that its XML declaration names."""
    if isinstance(content, bytes) and (declared := re.match(rb"<\?xml[^>]*encoding\s*=\s*[\"']([\w.-]+)", content)):
        with suppress(LookupError, ValueError):
            if not (name := codecs.lookup(declared[1].decode()).name).startswith("utf"):
                return content.decode(name)
    return as_text(content, path)


class _PlainXml:
    """A binary file of the document as bare tags and text, with its entities expanded.

    It gives out one tag at a time, so `location` is the location that the RDF parser has reached.
    """

    def __init__(self, text: str, path: Path) -> None:
        self.prefixes: dict[str, str] = {}
        self.base: str | None = None
        self._path = path
        self._pieces: list[tuple[bytes, int, int]] = []
        self._entity_sizes: dict[str, int] = {}
        self._room = GROWTH_LIMIT * len(text) + 8 * MEGABYTE
        self._expat = parser = expat.ParserCreate("utf-8")
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler, parser.EntityDeclHandler = self._doctype, self._entity
        parser.SkippedEntityHandler = lambda name, _: self._refuse(f"the entity {name} is not declared in the file")
        parser.StartElementHandler = self._start
        parser.EndElementHandler = lambda name: self._emit(f"</{name}>")
        parser.CharacterDataHandler = lambda data: self._emit(escape(data, quote=False))
        try:
            parser.Parse(text.encode("utf-8", "surrogatepass"), True)
        except expat.ExpatError as error:
            if "amplification" in (reason := expat.ErrorString(error.code)):
                self._refuse(_TOO_MUCH)
            location = Location(path, error.lineno, error.offset + 1)
            raise failure(
                RdfCode.SYNTAX, f"not XML: {reason}", location, "Mend the XML here, or just before."
            ) from None
        self._position = (1, 1)
        self._unread = self._chunks()

    @property
    def location(self) -> Location:
        return Location(self._path, *self._position)

    def read(self, size: int) -> bytes:
        self._size = size
        return next(self._unread, b"")

    def _chunks(self) -> Iterator[bytes]:
        for piece, line, column in self._pieces:
            self._position = line, column
            start = 0
            while chunk := piece[start : start + self._size]:
                start += len(chunk)
                yield chunk

    def _emit(self, text: str) -> None:
        self._room -= len(text)
        if self._room < 0:
            self._refuse(_TOO_MUCH)
        self._pieces.append((text.encode(), self._expat.CurrentLineNumber, self._expat.CurrentColumnNumber + 1))

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if not self._pieces:
            self._root(name, attributes)
        for key, value in attributes.items():
            prefix, _, local = key.rpartition(":")
            if "xmlns" in (key, prefix) and SCHEME.match(value):
                self.prefixes.setdefault(local if prefix else "", value)
            elif feature := self._rdf_12_feature(prefix, local, value):
                raise OdrgenError(rdf_12(feature, self._here()))
        written = "".join(f' {key}="{value.translate(_ATTRIBUTE_ESCAPES)}"' for key, value in attributes.items())
        self._emit(f"<{name}{written}>")

    def _root(self, name: str, attributes: dict[str, str]) -> None:
        self.base = attributes.get("xml:base")
        if name.rpartition(":")[2] == "Ontology" and "ontologyIRI" in attributes:
            remedy = "Save the ontology as RDF/XML or Turtle."
            raise failure(RdfCode.SYNTAX, "this is OWL/XML, which is not an RDF syntax", self._here(), remedy)

    def _rdf_12_feature(self, prefix: str, local: str, value: str) -> str | None:
        namespace = self.prefixes.get(prefix, "")
        if (local, value) == ("parseType", "Triple") or (
            local in ("annotation", "annotationNodeID") and namespace.endswith("22-rdf-syntax-ns#")
        ):
            return "a triple term"
        return "a literal with a text direction" if local == "dir" and namespace.endswith("/2005/11/its") else None

    def _doctype(self, _name: str, system: str | None, _public: str | None, _internal: int) -> None:
        if system is not None:
            self._refuse("the DOCTYPE refers to an outside file, which odrgen never reads")

    def _entity(self, name: str, is_parameter: int, value: str | None, *_: str | None) -> None:
        if value is None:
            self._refuse(f"the entity {name} refers to an outside file, which odrgen never reads")
        if is_parameter:
            self._refuse(f"{name} is a parameter entity, which odrgen does not expand")
        size = len(value) + sum(self._entity_sizes.get(used, 0) for used in re.findall(r"&([^&;]+);", value))
        if self._entity_sizes.setdefault(name, size) > ENTITY_LIMIT:
            self._refuse(f"the entity {name} expands past the limit of {ENTITY_LIMIT // MEGABYTE} MB")

    def _here(self) -> Location:
        return Location(self._path, self._expat.CurrentLineNumber, self._expat.CurrentColumnNumber + 1)

    def _refuse(self, message: str) -> NoReturn:
        raise failure(RdfCode.XML_ENTITY, message, self._here(), "Write the text itself where it is used.") from None
