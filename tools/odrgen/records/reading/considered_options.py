"""Reads a record's options: joins the entries that are about the same one, and finds which was chosen."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from odrgen.base.unicode import PinnedPattern
from odrgen.records.reading.arguments import is_filled, pros_and_cons, rejection_in
from odrgen.records.reading.body import Body
from odrgen.records.reading.field_names import words_of
from odrgen.records.reading.option_lists import COUNTED, NUMBERED, OptionEntry, OptionList, option_lists
from odrgen.records.reading.record import ConsideredOption, Verdict

_VERDICT = r"(?:(?P<chosen>chosen|selected|accepted|adopted)|rejected|discarded|not (?:chosen|selected))"
_MARK = PinnedPattern(
    rf"\s*[(\[]{_VERDICT}(?: (?:option|approach|solution))?(?:[:,;][^()]*)?[)\]]"
    rf"|\s[\u2013\u2014-]\s{_VERDICT.replace('chosen>', 'after>')}(?: (?:option|approach|solution))?(?=\W*$| because).*"
    rf"|^{_VERDICT.replace('chosen>', 'before>')}:\s*",
    re.IGNORECASE,
)
_STATEMENT = re.compile(
    r"\W*(?:(?:the )?(?:choo?sen|selected(?= (?:option|alternative|solution|approach))) "
    r"(?:\w+(?:\(s\))?\s?:|(?:option|alternative)(?: is\b|(?= [\"\u201c#(0-9]| - #)))"
    r"|gewählte option:|option (?:choisie|retenue) ?:|opción elegida:|opção escolhida:)"
    r"\s*(?:- )?(?P<choice>.*)",
    re.IGNORECASE,
)
_IN_PROSE = re.compile(
    r"(?:(?:we|it was)(?: have|'ve)? (?:chose|chosen|choose|selected|picked|(?:decided|agreed) (?:on|to (?:go with|use|"
    r"adopt|choose)))|we(?: will|'ll| (?:propose|decide|choose) to) (?:go with|proceed with|follow|adopt|use)"
    r"|(?:we )?(?:proceed|go) with) (?:the (?:option (?![#(]?\w\b))?)?(?P<choice>.*)"
    r"|(?P<subject>(?:option|alternative) \S+) (?:was|is|has been) (?:chosen|selected|preferred)\b.*",
    re.IGNORECASE,
)
_MAY_STATE = re.compile(r"chosen|selected|option|opción|opção", re.IGNORECASE)
_CITED_NUMBER = re.compile(
    r"(?:(?i:option|alternative|proposal|solution)\s?)?[#(]?(?P<number>[0-9]{1,2}(?:\.[0-9]|[a-z])?|(?<=\s)[A-Z])\b"
)
_QUOTED = re.compile(r"[\"\u201c\u201e](.+?)[\"\u201d\u201c](?!\w)|['\u2018](.+?)['\u2019](?=[,.]|\s*$| because)")
_REASON = re.compile(
    r"(?i),? (?:because|since|weil|porque)\b.*|(?<=\w\w|\W\W|[0-9]\))\.(?:\s.*|$)|, (?:as|which|due to) .*"
    r"|(?<=[0-9)]) as (?!well).*"
)
_ANOTHER = re.compile(
    r"(?:\band|\bor|\bwith|[&+,])\s+(?:(?:option|alternative)\s)?[#(]?[0-9]|\b(?:option|alternative) \w\b", re.I
)
_CONTRAST = {"not", "no", "without", "instead", "over", "than", "from", "against", "neither", "none", "remove", "drop"}
_FILLERS = {"a", "an", "the", "use", "using", "to", "of", "for"}
_REJECTED_TITLE = re.compile(r"rejected|discarded", re.IGNORECASE)
_HEAD = re.compile(r":\s|\s[\u2013\u2014-]\s|\s\(")
_MOST_ENTRIES = 500


@dataclass(slots=True, eq=False)
class _Draft:
    """An option, as far as the entries read so far describe it."""

    entries: list[OptionEntry]
    listed_in: OptionList
    verdict: Verdict | None = None
    spellings: list[list[str]] = field(default_factory=list)
    """The words of each name that it is called by, whole or up to a colon or a dash."""
    objections: list[str] = field(default_factory=list)
    """The reasons that its entries give for rejecting it."""

    def add(self, body: Body, entry: OptionEntry, title: str) -> None:
        self.entries.append(entry)
        name = _unmarked(entry.name)
        self.spellings += filter(None, (name_words(name), name_words(_HEAD.split(_unnumbered(name))[0])))
        if (reason := rejection_in(body, entry.name, entry.blocks)) is not None:
            self.objections.append(reason)
        if mark := _MARK.search(entry.opening):
            self.verdict = "chosen" if any(mark.groupdict().values()) else "rejected"
        elif self.objections or _REJECTED_TITLE.search(title):
            self.verdict = self.verdict or "rejected"


def read_options(body: Body) -> tuple[ConsideredOption, ...]:
    """Return a record's options in the order in which it first names them."""
    drafts: list[_Draft] = []
    for listed in option_lists(body):
        _join(body, drafts, listed)
    choices = list(_choices(body))
    if not drafts:
        named = ((line, quoted[1] or quoted[2]) for line, choice in choices if (quoted := _QUOTED.match(choice)))
        return tuple(ConsideredOption(name, line, (), (), "chosen") for line, name in named if is_filled(name))
    # Of several choices, each is about the options since the one before it, where there are any.
    windows = [[d for d in drafts if start < d.entries[0].line < end] for start, end in pairwise([0, *dict(choices)])]
    chosen = [
        _chosen(window or drafts, choice, is_by_number=bool(window) or len(choices) == 1)
        for window, choice in zip(windows, dict(choices).values(), strict=True)
    ]
    if not choices and (in_prose := _chosen_in_prose(body, drafts)):
        chosen, choices = [in_prose[0]], [(0, in_prose[1])]
    for draft in filter(None, chosen):
        draft.verdict = "chosen"
    # The others lost only if every choice that the record states is understood, and they were the winner's rivals.
    decided = [draft.listed_in for draft in drafts if draft.verdict == "chosen"] if all(chosen) else []
    for draft in drafts:
        if any(draft.listed_in is listed for listed in decided) and not _is_kept(draft, choices):
            draft.verdict = draft.verdict or "rejected"
    return tuple(_finished(body, draft) for draft in drafts)


def _is_kept(draft: _Draft, choices: Sequence[tuple[int, str]]) -> bool:
    """Return whether a choice names this option as well, as `"A" and "B"` or `A combined with B` does."""
    after_the_first = (name_words(_REASON.sub("", _QUOTED.sub("", choice, count=1))) for _, choice in choices)
    names = [set(words) for entry in draft.entries if (words := name_words(_unmarked(entry.name)))]
    return any(name <= set(rest) for rest in after_the_first for name in names)


def _join(body: Body, drafts: list[_Draft], listed: OptionList) -> None:
    """Add a list's entries, each to the earlier option that it is about, or else as a new one."""
    earlier, entries = list(drafts), listed.entries[: _MOST_ENTRIES - len(drafts)]
    rivals = [draft for draft in earlier if draft.listed_in is earlier[-1].listed_in]
    is_detail = bool(rivals) and (listed.title == rivals[0].listed_in.title or "cons" in words_of(listed.title))
    matches = [
        _named(earlier, entry.name) or (_numbered(rivals, entry.number) if is_detail else None) for entry in entries
    ]
    if is_detail and len(entries) == len(rivals) and all(m in (None, r) for m, r in zip(matches, rivals, strict=True)):
        matches = [m or (r if _share(r, e) else None) for m, r, e in zip(matches, rivals, entries, strict=True)]
    for entry, draft in zip(entries, matches, strict=True):
        if draft is None or matches.count(draft) > 1:
            # While a listed option has no subsection, an unknown subsection may be that one under another name.
            if is_detail and not all(rival in matches for rival in rivals):
                continue
            drafts.append(draft := _Draft([], rivals[0].listed_in if is_detail else listed))
        draft.add(body, entry, listed.title)


def _share(draft: _Draft, entry: OptionEntry) -> bool:
    return any(set(words) & set(name_words(entry.name)) for words in draft.spellings)


def _choices(body: Body) -> Iterator[tuple[int, str]]:
    """Yield the line of each statement of the chosen option, and its text from where it names the option."""
    for part in body.parts:
        if statement := _STATEMENT.match(part.title):
            yield from [(part.heading.line, statement["choice"])] if part.heading and statement["choice"] else []
        for block, following in pairwise([*(inner for outer in part.blocks for inner in outer.walk()), None]):
            may_state = block and block.kind == "paragraph" and _MAY_STATE.search(block.text[:40])
            if block and may_state and (statement := _STATEMENT.match(body.plain(block.text))):
                below = following.text if following and following.kind == "paragraph" else ""
                yield block.line, statement["choice"] or body.plain(below)


def _chosen_in_prose(body: Body, drafts: Sequence[_Draft]) -> tuple[_Draft, str] | None:
    """Return the option that the decision opens with, as in `We will use Kafka`, and the text that names it."""
    blocks = next((part.blocks for part in body.parts if part.role == "decision" and part is not body.title_part), [])
    statement = _IN_PROSE.match(body.plain(blocks[0].text)) if blocks and blocks[0].kind == "paragraph" else None
    if statement is None:
        return None
    choice = statement["choice"] or statement["subject"] or ""
    words = name_words(choice)
    if _CITED_NUMBER.match(choice) and not choice[0].isdigit():
        draft = _chosen(drafts, choice, is_by_number=True)
    else:
        draft = _only([draft for draft in drafts if any(words[: len(name)] == name for name in draft.spellings)])
    return (draft, choice) if draft and draft.verdict != "rejected" else None


def _chosen(drafts: Sequence[_Draft], choice: str, *, is_by_number: bool) -> _Draft | None:
    """Return the one option that a statement names, by its name or its number."""
    if draft := _only([d for d in drafts if choice.startswith(f'"{d.entries[0].name}"')]):
        return draft
    quoted = _QUOTED.match(choice)
    name = (quoted[1] or quoted[2]) if quoted else _REASON.sub("", choice).strip(" ,:.")
    numbered = _CITED_NUMBER.match(name)
    if numbered and _ANOTHER.search(name[numbered.end() :]):
        # The other numbers may be part of one option's own name: `"3. A mix of 1 and 2"`.
        whole = name_words(name)
        return _only(
            [d for d in drafts if quoted and len(whole) > 3 and any(_holds(own, whole) for own in d.spellings)]
        )
    draft = _named(drafts, name) or (_reworded(drafts, name) if quoted and not numbered else None)
    if draft or not (numbered and is_by_number):
        return draft
    draft = _numbered(drafts, numbered["number"].lower())
    # A name in quotes after the number must agree, or the number is from another list.
    words = set(name_words(name)) if quoted else set()
    return draft if draft and (not words or any(words.intersection(other) for other in draft.spellings)) else None


def _numbered(drafts: Sequence[_Draft], number: str | None) -> _Draft | None:
    return _only([draft for draft in drafts if number and any(entry.number == number for entry in draft.entries)])


def _named(drafts: Sequence[_Draft], name: str) -> _Draft | None:
    """Return the one option with this name, else the one whose name is part of it or holds it, else a near spelling."""
    words = name_words(_unmarked(name))
    if not words:
        return None
    for is_alike in (list.__eq__, _is_part, _is_near):
        if matches := [draft for draft in drafts if any(is_alike(words, other) for other in draft.spellings)]:
            return _only(matches)
    return None


def _reworded(drafts: Sequence[_Draft], name: str) -> _Draft | None:
    """Return the option that has at least two thirds of a name's words, and more of them than any other has."""
    words = set(name_words(name))
    shares = {draft: max((len(words.intersection(own)) for own in draft.spellings), default=0) for draft in drafts}
    most = max(shares.values())
    draft = _only([draft for draft in drafts if shares[draft] == most > 1 and 3 * most >= 2 * len(words)])
    differing = words.symmetric_difference(draft.spellings[0]) if draft else set()
    return None if _CONTRAST & differing or any(word[0].isdigit() for word in differing) else draft


def _is_part(words: list[str], other: list[str]) -> bool:
    return (_holds(words, other) or _holds(other, words)) and not _CONTRAST & (set(words) ^ set(other))


def _is_near(words: list[str], other: list[str]) -> bool:
    differing = set(words) ^ set(other)
    return 2 * len(differing) <= len(set(words) & set(other)) and not _CONTRAST & differing


def _holds(words: list[str], part: list[str]) -> bool:
    return f" {' '.join(part)} " in f" {' '.join(words)} "


def _only(drafts: list[_Draft]) -> _Draft | None:
    return drafts[0] if len(drafts) == 1 else None


def name_words(name: str) -> list[str]:
    """Return the words that tell a name from others. `C`, `C#` and `C++` stay apart."""
    spelled = re.sub(r"(?<=\w)#", "sharp", _unnumbered(name).replace("++", "plusplus"))
    words = words_of(spelled)
    return [word for word in words if word not in _FILLERS] or words


def _unnumbered(name: str) -> str:
    numbered = NUMBERED.match(name) or COUNTED.match(name)
    return name[numbered.end() :] if numbered else name


def _unmarked(name: str) -> str:
    return _MARK.sub("", name).strip() or name


def _finished(body: Body, draft: _Draft) -> ConsideredOption:
    arguments = [pros_and_cons(body, entry.blocks) for entry in draft.entries]
    pros, cons = (tuple(dict.fromkeys(text for pair in arguments for text in pair[side])) for side in (0, 1))
    if draft.verdict == "rejected":
        cons = tuple(dict.fromkeys([*cons, *filter(is_filled, draft.objections)]))
    return ConsideredOption(_unmarked(draft.entries[0].name), draft.entries[0].line, pros, cons, draft.verdict)
