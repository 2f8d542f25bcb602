"""The integrity check for what is left of a template in a record."""

import re
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from odrgen.base.codes.record_codes import IntegrityCode
from odrgen.base.diagnostics import Location, OdrgenError, shortened
from odrgen.base.unicode import PinnedPattern
from odrgen.records.graph.check_context import CheckContext
from odrgen.records.graph.collection import RecordCollection
from odrgen.records.graph.integrity_report import IntegrityFinding
from odrgen.records.reading.field_names import is_placeholder, role_of
from odrgen.records.reading.record import Record, Section
from odrgen.records.reading.status import is_list_of_choices
from odrgen.text.markup import read_sources, stem_of
from odrgen.text.markup.source import Block

_SHOWN_LENGTH = 60
_FEWEST_WORDS_OF_A_PROMPT = 4
_MAIN_ROLES = ("context", "decision", "consequences", "drivers", "options")
_FILLED_FIELDS = ("status", "date", "created", "deciders", "decision-makers", "author", "authors")
_PROMPT_WORDS = (
    r"describe|explain|list (?:of|everyone)|insert"
    r"|short title|title of|name of|justification|e\.g\.|(?:decision )?driver \d"
)
# `[Option 1] Add a method` is an option with a label, and no blank.
_NUMBERED_BLANK = (
    r"option \d(?![^\]]*\][ :.-]+\w)|argument [a-d]|(?:positive|negative) consequence|example \| description"
)
_BLANK = PinnedPattern(
    rf"(?i)(?<![\w$/{{\\])\{{(?:{_PROMPT_WORDS}|{_NUMBERED_BLANK})[^{{}}]*\}}"
    rf"|(?<![\w\]])\[(?:{_PROMPT_WORDS}|{_NUMBERED_BLANK})[^\[\]]*\](?![(\[:])"
)
_OPENED_BLANK = PinnedPattern(rf"\[(?i:{_PROMPT_WORDS}|{_NUMBERED_BLANK})")
_ALL_IN_BRACES = PinnedPattern(r"\{[^\W\d_][^\W_]*(?: [^\s{}:=\"]+){2,}\}")
_BRACKETED = re.compile(r"\{[^{}]+\}|\[[^\[\]]+\]|<!--(?:(?!-->).)*-->|<[^<>=/@]+ [^<>=/@]+>", re.DOTALL)
_TO_DO = re.compile(r"(?i)[\W_]*(?:TBD|TBC|TODO)[\W_]*")
_BLANK_DATE = re.compile(r"(?i)\b(?:YYYY[-/.]MM[-/.]DD|DD[-/.]MM[-/.]YYYY)\b")
# The prompts of the two commonest templates, which a team's folder need not hold.
_COMMON_PROMPTS = (
    "The issue motivating this decision",
    "The change that we're proposing",
    "The change that we\u2019re proposing",
    "What is the issue that we",
    "What is the change that we",
    "What becomes easier or more difficult to do",
)
# A pattern is found fast only if it has one first character.
_SIGNS: tuple[PinnedPattern | re.Pattern[str], ...] = (
    _OPENED_BLANK,
    *(re.compile("|".join(map(re.escape, prompts))) for _, prompts in groupby(_COMMON_PROMPTS, itemgetter(0))),
)


def placeholders(context: CheckContext) -> Iterator[IntegrityFinding]:
    """Report, as a signal, each record that still has a template's blanks or prompts, at the first of them."""
    prompts = _template_paragraphs(context.collection)
    for record in context.collection.records:
        if left := sorted(dict([*_in_text(record), *_in_fields(record), *_unwritten(record, prompts)]).items()):
            line, text = left[0]
            more = f", and {len(left) - 1} more" if left[1:] else ""
            message = f"{record.id} still has the placeholder {shortened(text, _SHOWN_LENGTH)!r}{more}"
            location = Location(record.location.path, line)
            yield IntegrityFinding(
                IntegrityCode.PLACEHOLDER, record.id, location, message, "Fill it in, or remove it.", False
            )


def _template_paragraphs(collection: RecordCollection) -> set[str]:
    """Return the paragraphs of the templates among the records, with their white space folded."""
    paths = [
        path for path, _ in collection.skipped if "template" in path.name.lower() and stem_of(path.name) != path.name
    ]
    sources = (source for source in read_sources(paths, collection.tree) if not isinstance(source, OdrgenError))
    texts = (_folded(paragraph) for source in sources for paragraph in re.split(r"\n\s*\n", source.text))
    return {text for text in texts if len(text.split()) >= _FEWEST_WORDS_OF_A_PROMPT and not text.startswith("<!--")}


def _folded(text: str) -> str:
    return " ".join(text.split())


def _in_fields(record: Record) -> Iterator[tuple[int, str]]:
    """Yield the line and text of each main field that is a blank. `[Alice]` is filled in, and so is `<a@b.org>`."""
    for field in record.fields:
        if field.name == "status":
            is_blank = is_list_of_choices(field.value) or (record.status is None and is_placeholder(field.value))
        else:
            is_undated = not record.date and _BLANK_DATE.search(field.value)
            # In front matter, YAML has taken the brackets off.
            is_blank = field.name in _FILLED_FIELDS and bool(
                is_undated or _BLANK.match(f"{{{field.value.strip('{[]}')}}}")
            )
        if is_blank:
            yield field.line, field.value
    if record.title[:1] + record.title[-1:] in ("{}", "<>") or _BLANK.match(record.title):
        yield record.location.line, record.title


def _in_text(record: Record) -> Iterator[tuple[int, str]]:
    """Yield the line and text of each blank in the prose. What is in code or a comment is none."""
    text = record.source.text  # Most records have none, which their whole text shows faster than their blocks.
    if not (record.in_log or "{" in text or any(sign.search(text) for sign in _SIGNS)):
        return
    outer = (block for block in record.source.blocks if record.location.line <= block.line <= record.end_line)
    for block in (inner for top in outer for inner in top.walk() if inner.kind in ("paragraph", "heading", "cell")):
        is_likely = ("{" in block.text or "[" in block.text) and _blank_in(block.text)
        if is_likely and (blank := _blank_in(_prose(record, block))):
            yield block.line, blank
        elif block.text.startswith(_COMMON_PROMPTS):
            yield block.line, block.text


def _blank_in(text: str) -> str | None:
    blank = _BLANK.search(text) or _ALL_IN_BRACES.fullmatch(_folded(text))
    return blank[0] if blank else None


def _prose(record: Record, block: Block) -> str:
    return "".join(
        span.text for span in record.source.spans(block) if span.kind in ("text", "emphasis", "strong", "break")
    )


def _unwritten(record: Record, prompts: set[str]) -> Iterator[tuple[int, str]]:
    """Yield the line and text of each main section that is a blank, or has only its template's words.

    In other sections those words may be meant to stay.
    """
    for section in record.sections:
        if section.text and role_of(section.heading) in _MAIN_ROLES:
            text = section.text.strip("*_ ")
            is_blank = _BRACKETED.fullmatch(text) or (
                _TO_DO.fullmatch(text) and record.status not in ("proposed", "draft")
            )
            is_copied = prompts and prompts.issuperset(map(_folded, re.split(r"\n\s*\n", section.text)))
            if (is_blank or is_copied) and not _has_subsections(record, section):
                following = (block.line for block in record.source.blocks if block.line > section.location.line)
                yield section.location.line if section.run_in else next(following, section.location.line), section.text


def _has_subsections(record: Record, section: Section) -> bool:
    """Return whether deeper sections follow one, which may then rightly be only a stock sentence."""
    following = record.sections[record.sections.index(section) + 1 :][:1]
    return any(other.level > section.level for other in following)
