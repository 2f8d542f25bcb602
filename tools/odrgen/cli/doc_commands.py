"""`doc parse`, `doc pipe` and `doc schema`."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from importlib import resources
from pathlib import Path

import click

from odrgen.articles.article_model import Document, Heading
from odrgen.articles.pipeline import PipelineJob, run_pipeline
from odrgen.articles.stages import analyse
from odrgen.base.diagnostics import counted, shown
from odrgen.cli import console
from odrgen.cli.shared_options import PATH, example, json_option
from odrgen.text.markup import read_source

_RESOLUTION = {True: "resolves", False: "does not resolve", None: "not checked"}

_strict_option = click.option("--strict", is_flag=True, help="Make validation's warnings errors, and exit 1 on any.")


@click.group(epilog=example("doc parse guide.md", "doc pipe docs --out parsed"))
def doc() -> None:
    """Read Markdown, HTML, reStructuredText and AsciiDoc as typed articles."""


@doc.command(epilog=example("doc parse guide.md", "doc parse --json --strict guide.rst"))
@click.argument("file", type=PATH)
@_strict_option
@json_option
def parse(file: Path, strict: bool, as_json: bool) -> None:
    """Show one document's structure, type, faults and readiness."""
    document, diagnostics = analyse(read_source(file), shown(file), strict=strict)
    console.diagnose(diagnostics)
    if as_json:
        console.say_json(document.as_json())
    else:
        console.say("\n".join(_document_lines(document)))
    if any(diagnostic.severity == "error" for diagnostic in diagnostics):
        raise click.exceptions.Exit(console.FOUND_SOMETHING)


@doc.command(epilog=example("doc pipe docs --out parsed", "doc pipe docs --out parsed --exclude drafts --strict"))
@click.argument("paths", nargs=-1, required=True, type=PATH, metavar="PATH...")
@click.option("--out", required=True, type=PATH, metavar="DIR", help="The folder for the JSON files.")
@click.option("--report", type=PATH, metavar="CSV", help="The inventory. Default: inventory.csv in DIR.")
@click.option("--include", multiple=True, metavar="GLOB", help="Take only what matches. May be repeated.")
@click.option("--exclude", multiple=True, metavar="GLOB", help="Leave out what matches. May be repeated.")
@_strict_option
@click.option("--dry-run", is_flag=True, help="Read and check everything, and write nothing.")
@json_option
def pipe(
    paths: tuple[Path, ...],
    out: Path,
    report: Path | None,
    include: tuple[str, ...],
    exclude: tuple[str, ...],
    strict: bool,
    dry_run: bool,
    as_json: bool,
) -> None:
    """Write a JSON file for each document, and a CSV inventory."""
    job = PipelineJob(paths, out, report, include, exclude, strict, dry_run)
    results = run_pipeline(job, partial(console.progress, label="Parsing"))
    console.diagnose(diagnostic for result in results for diagnostic in result.diagnostics)
    outcomes = Counter(result.row["outcome"] for result in results)
    if as_json:
        console.say_json({"dry_run": dry_run, "files": [result.row for result in results]})
    else:
        outputs = [result.row["output"] for result in results if result.content]
        for output in outputs if dry_run else ():
            console.say(shown(out / output))
        written = f"{counted(len(outputs), 'JSON file')} in {shown(out)}, and {shown(job.inventory)}"
        tally = ", ".join(f"{outcomes[name]} {name}" for name in ("ok", "invalid", "failed"))
        console.say(f"{'Would write' if dry_run else 'Wrote'} {written}: {tally}.")
    if outcomes["failed"] or outcomes["invalid"]:
        raise click.exceptions.Exit(console.BAD_INPUT if outcomes["failed"] else console.FOUND_SOMETHING)


@doc.command()
def schema() -> None:
    """Print the JSON Schema of what `parse --json` and `pipe` give."""
    console.say_bytes(resources.files("odrgen.articles").joinpath("document.schema.json").read_bytes())


def _document_lines(document: Document) -> Iterator[str]:
    article = document.article
    yield f"{document.file} ({document.markup})"
    yield f"Title: {article.title or '(none)'}"
    yield f"Type: {article.type}, from its {article.type_from}"
    yield f"Valid: {'yes' if document.valid else 'no'}"
    metadata = article.metadata.model_dump(exclude_defaults=True) | article.unknown_metadata
    yield from _section("Metadata", (f"{key}: {value}" for key, value in metadata.items()))
    yield from _section("Headings", _outline(document.headings))
    yield from _section("Units", _units(document))
    for name, links in ("Links", document.links), ("Images", document.images):
        yield from _section(name, (f"{link.line}: {link.target} ({_RESOLUTION[link.resolves]})" for link in links))
    yield from _section("Readiness", _readiness_lines(document))


def _section(name: str, lines: Iterable[str]) -> list[str]:
    body = [f"  {line}" for line in lines]
    return [f"{name}:", *body] if body else []


def _outline(headings: Iterable[Heading], indent: str = "") -> Iterator[str]:
    for heading in headings:
        yield f"{indent}{heading.line}: {heading.text}"
        yield from _outline(heading.children, f"{indent}  ")


def _units(document: Document) -> Iterator[str]:
    for unit in document.article.units:
        parts = Counter(part.type for part in unit.components)
        title = f" {unit.title!r}" if unit.title else ""
        contents = ", ".join(counted(count, kind) for kind, count in parts.items())
        yield f"{unit.line}-{unit.end_line}: {unit.type}{title} ({contents})"


def _readiness_lines(document: Document) -> Iterator[str]:
    readiness = document.readiness
    for use, verdict in (
        ("DITA", readiness.dita),
        ("Schema.org", readiness.schema_org),
        ("Retrieval", readiness.retrieval),
    ):
        yield f"{use}: {verdict.state}" + (f" ({'; '.join(verdict.reasons)})" if verdict.reasons else "")
