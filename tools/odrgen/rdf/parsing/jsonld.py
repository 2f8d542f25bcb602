"""Reading JSON-LD. Contexts in local files are inlined first, so the parser never has one to fetch."""

import json
import re
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from odrgen.base.codes.rdf_codes import RdfCode
from odrgen.base.diagnostics import Location, OdrgenError, failure
from odrgen.base.files.read import read_text
from odrgen.rdf.parsing.parser import ParsedGraphs
from odrgen.rdf.parsing.positions import mention
from odrgen.rdf.parsing.refusals import rdf_12
from odrgen.rdf.parsing.syntaxes import Syntax
from odrgen.rdf.parsing.unchecked import SCHEME, parse_unchecked

DEPTH_LIMIT = 128
CONTEXT_LIMIT = 32_000_000

_KEYWORD = re.compile(
    "@(?:base|container|context|direction|graph|id|import|included|index|json|language|list|nest|none|prefix"
    "|propagate|protected|reverse|set|type|value|version|vocab)"
)


def read_jsonld(text: str, path: Path, base: str | None, lenient: bool) -> ParsedGraphs:
    """Parse JSON-LD, refusing remote contexts and anything that JSON-LD would silently drop."""
    source = _JsonLdFile(text, path)
    if not isinstance(source.value, dict | list):
        raise source.refusal(RdfCode.SYNTAX, "a JSON-LD document is an object or an array", "", "Wrap it in one.")
    document = _ContextInliner().data(source.value, source, 0)
    return parse_unchecked(json.dumps(document), text, path, Syntax.JSONLD, base, lenient=lenient)


class _JsonLdFile:
    """A JSON-LD document or context file: its text, and its parsed value."""

    def __init__(self, text: str, path: Path) -> None:
        self.text, self.path = text, path
        try:
            self.value = json.loads(text, object_pairs_hook=self._object)
        except json.JSONDecodeError as error:
            location = Location(path, error.lineno, error.colno)
            raise failure(RdfCode.SYNTAX, f"not JSON: {error.msg}", location, "Mend it here, or just before.") from None
        except ValueError:
            raise self.refusal(RdfCode.SYNTAX, "a number has too many digits", "", "Write it as a string.") from None
        except RecursionError:
            raise self.too_deep() from None

    def refusal(self, code: RdfCode, message: str, string: str, remedy: str) -> OdrgenError:
        """Return an error located at the first mention of the JSON string `string`."""
        return failure(code, message, mention(self.text, self.path, string and f'"{string}"'), remedy)

    def refuse_direction(self, members: dict[str, Any]) -> None:
        """Refuse `@direction`, which is RDF 1.2, and which the parser would drop where there is no language."""
        if members.get("@direction"):
            raise OdrgenError(rdf_12("a literal with a text direction", mention(self.text, self.path, '"@direction"')))

    def too_deep(self) -> OdrgenError:
        message = f"objects, arrays and contexts nest deeper than the limit of {DEPTH_LIMIT}"
        return self.refusal(RdfCode.SYNTAX, message, "", 'Flatten the document, linking its nodes by "@id".')

    def _object(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        members: dict[str, Any] = {}
        for key, value in pairs:
            if key in members:
                message = f"the key {key!r} occurs twice in one object, so a value would be dropped"
                raise self.refusal(RdfCode.DROPPED, message, key, "Give it once, with an array of its values.")
            members[key] = value
        return members


class _ContextInliner:
    """Replaces references to context files with their content, within limits of depth and size."""

    def __init__(self) -> None:
        self._files: dict[Path, _JsonLdFile] = {}
        self._open: list[_JsonLdFile] = []
        self._room = CONTEXT_LIMIT
        self._opaque_keys = {"@value"}

    def data(self, value: Any, source: _JsonLdFile, depth: int, *, opaque: bool = False) -> Any:
        """Return a value with its contexts inlined. `opaque` marks a JSON literal, where keywords mean nothing."""
        if depth > DEPTH_LIMIT:
            raise source.too_deep()
        if isinstance(value, list):
            return [self.data(item, source, depth + 1, opaque=opaque) for item in value]
        if not isinstance(value, dict):
            return value
        result = {}
        if not opaque:
            source.refuse_direction(value)
        if "@context" in value and not opaque:
            contexts = self._contexts(value["@context"], source, depth + 1)
            result["@context"] = contexts[0] if len(contexts) == 1 else contexts
        for key, member in value.items():
            if not opaque and re.fullmatch("@[A-Za-z]+", key) and not _KEYWORD.fullmatch(key):
                message = f"{key!r} is not a JSON-LD keyword, so it and its values would be dropped"
                raise source.refusal(RdfCode.DROPPED, message, key, "Correct its spelling, or remove the @.")
            if key not in result:
                result[key] = self.data(member, source, depth + 1, opaque=opaque or key in self._opaque_keys)
        return result

    def _contexts(self, value: Any, source: _JsonLdFile, depth: int) -> list[Any]:
        """Return the value of a `@context` as a flat list of inline contexts."""
        if depth > DEPTH_LIMIT:
            raise source.too_deep()
        if isinstance(value, list):
            return [context for item in value for context in self._contexts(item, source, depth + 1)]
        if isinstance(value, str):
            return self._included(value, source, depth + 1)
        if not isinstance(value, dict):
            return [value]
        source.refuse_direction(value)
        context = {term: self.data(definition, source, depth + 1) for term, definition in value.items()}
        for term, definition in context.items():
            if definition == "@value" or (isinstance(definition, dict) and definition.get("@type") == "@json"):
                self._opaque_keys.add(term)
        if isinstance(name := context.get("@import"), str):
            imported = self._included(context.pop("@import"), source, depth + 1)
            if len(imported) != 1 or not isinstance(imported[0], dict):
                raise source.refusal(RdfCode.CONTEXT, f"{name} is not a single context", name, "Import one object.")
            context = imported[0] | context
        return [context]

    def _included(self, name: str, source: _JsonLdFile, depth: int) -> list[Any]:
        """Return the contexts in the file that `name` refers to."""
        file = self._file(name, source)
        self._room -= len(file.text)
        if file in self._open or self._room < 0:
            message = f"the context {name} includes itself, or is included too many times"
            raise source.refusal(RdfCode.CONTEXT, message, name, "Name it once, at the top of the document.")
        self._open.append(file)
        contexts = self._contexts(file.value["@context"], file, depth)
        self._open.pop()
        # JSON-LD ignores the base of a context that comes from another document.
        return [{k: v for k, v in c.items() if k != "@base"} if isinstance(c, dict) else c for c in contexts]

    def _file(self, name: str, source: _JsonLdFile) -> _JsonLdFile:
        relative = unquote(name).replace("\\", "/")
        if SCHEME.match(relative) or relative.startswith("/"):
            message = f"the context {name!r} is remote or absolute, and odrgen never uses the network"
            remedy = "Save a copy beside this file and name it by a relative path, or write the context inline."
            raise source.refusal(RdfCode.CONTEXT, message, name, remedy)
        path = source.path.parent / relative
        if path not in self._files:
            if not path.is_file():
                remedy = "Give its path from the folder of this file."
                raise source.refusal(RdfCode.CONTEXT, f"the context {name!r} is not a file", name, remedy)
            self._files[path] = _JsonLdFile(read_text(path), path)
        file = self._files[path]
        if not isinstance(file.value, dict) or "@context" not in file.value:
            raise file.refusal(RdfCode.CONTEXT, 'a context file needs a "@context" key', "", "Put the terms under it.")
        return file
