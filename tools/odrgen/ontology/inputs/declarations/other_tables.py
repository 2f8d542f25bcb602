"""The models of the declarations that create no term: `[annotation]`, `[deprecate]` and the like."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from odrgen.ontology.inputs.declarations.common_fields import Advice, Scalar
from odrgen.project.strict_tables import Table, Text, Texts


class AnnotationDeclaration(Advice):
    """Advice on terms that are declared elsewhere, or generated."""

    paths: Texts = Field((), description="The keys that it is about, if not the term of this name.")


class ResolveDeclaration(Table):
    """Which source is right, where several disagree about the term of this name."""

    use: Text = Field(description="standard, framework, glossary, dictionary or schema, or the name of a source file.")
    reason: Text | None = Field(None, description="Why.")


class DeprecateDeclaration(Table):
    """The retirement of the term of this name. The rest of the record that declared it stands."""

    reason: Text | None = Field(None, description="Why it should no longer be used.")
    replaced_by: Text | None = Field(None, description="The term to use instead.")


def _rows(value: Any) -> Any:
    """Read each single value in a list of rows as a row of one column."""
    return [row if isinstance(row, list) else [row] for row in value] if isinstance(value, list) else value


class QuestionDeclaration(Table):
    """A competency question: what the ontology must be able to answer."""

    text: Text = Field(description="The question, in words.")
    sparql: Text = Field(description="The question as a SELECT or ASK query.")
    exemplars: Texts = Field((), description="The exemplars to ask, by file name; by default all of them together.")
    expect: Annotated[bool | tuple[tuple[Scalar, ...], ...], BeforeValidator(_rows)] = Field(
        description="true or false for ASK; for SELECT the rows in any order, each a value or a list of values."
    )


TurtleGraph = Literal["classes", "shapes", "annotations", "vocabularies"]


class TurtleDeclaration(Table):
    """Triples to add to one graph as they are."""

    graph: TurtleGraph
    text: str
