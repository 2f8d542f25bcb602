"""Kinds of value that more than one input takes."""

import re
from typing import Annotated, TypeAlias

from pydantic import AfterValidator

from odrgen.inputs.checking import refusal

_LANGUAGE_TAG = re.compile(r"(?:[a-z]{2,3}|[xi](?=-))(?:-[a-z0-9]{1,8})*", re.IGNORECASE | re.ASCII)


def language_tag(text: str) -> str:
    import pyoxigraph

    try:
        pyoxigraph.Literal("", language=text)
    except ValueError:
        pass
    else:
        if _LANGUAGE_TAG.fullmatch(text):
            return text
    raise refusal(f"needs a language tag, which {text!r} is not", "Write a tag such as en, cy or pt-BR.")


def absolute_iri(text: str) -> str:
    import pyoxigraph

    try:
        pyoxigraph.NamedNode(text)
    except ValueError as error:
        remedy = "Write it whole and without spaces, such as https://example.org/terms/."
        raise refusal(f"is not an absolute IRI ({error})", remedy) from None
    return text


LanguageTag: TypeAlias = Annotated[str, AfterValidator(language_tag)]
AbsoluteIri: TypeAlias = Annotated[str, AfterValidator(absolute_iri)]
