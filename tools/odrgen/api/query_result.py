"""The public form of a SPARQL query's answer."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from odrgen.base.memory import Memo
from odrgen.rdf.sparql.answers import Answer

if TYPE_CHECKING:
    from pathlib import Path

    import rdflib

    from odrgen.records.graph.collection import RecordCollection


@dataclass(frozen=True, repr=False)
class QueryResult:
    """The answer to a query. An ASK has only `boolean`; CONSTRUCT and DESCRIBE give one row for each triple."""

    _answer: Answer
    _limit: int | None

    def __repr__(self) -> str:
        if self.boolean is not None:
            return f"<odrgen.QueryResult boolean={self.boolean}>"
        return f"<odrgen.QueryResult variables={self.variables} total_rows={self.total_rows}>"

    @property
    def variables(self) -> tuple[str, ...]:
        """The names of the columns, without `?`. For triples they are `subject`, `predicate` and `object`."""
        return self._answer.variables

    @cached_property
    def rows(self) -> tuple[tuple[rdflib.URIRef | rdflib.BNode | rdflib.Literal | None, ...], ...]:
        """The rows, as rdflib terms, with None where a variable is unbound."""
        from odrgen.rdf.rdflib_bridge import to_rdflib_term

        nodes = Memo(to_rdflib_term)
        return tuple(tuple(nodes[term] if term else None for term in row) for row in self._limited().rows)

    @property
    def total_rows(self) -> int:
        """How many rows the query gave, before any `limit` cut them."""
        return len(self._answer.rows)

    @property
    def boolean(self) -> bool | None:
        """The answer to an ASK, or None for any other query."""
        return self._answer.truth

    def as_json(self) -> dict[str, object]:
        """Return SPARQL 1.1 Query Results JSON, with `truncated` and `total_rows` where rows were left out."""
        limited = self._limited()
        cut = {"truncated": True, "total_rows": self.total_rows} if len(limited.rows) < self.total_rows else {}
        return {**limited.as_json(), **cut}

    def as_csv(self) -> str:
        """Return SPARQL 1.1 Query Results CSV."""
        return self._limited().as_csv()

    def as_text(self) -> str:
        """Return a table for people to read."""
        return self._limited().as_table()

    def _limited(self) -> Answer:
        return replace(self._answer, rows=self._answer.rows[: self._limit])


def query_records(
    collection: RecordCollection,
    project: Path | None,
    sparql: str,
    *,
    limit: int | None = None,
    source: Path | None = None,
) -> QueryResult:
    """Run a query over the decisions graph of some records, which need belong to no project."""
    from odrgen.ontology.explain.record_turtle import ask_records

    return QueryResult(ask_records(collection, project, sparql, source), limit)
