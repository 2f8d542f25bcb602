"""The usual names of a record's fields, sections and links, in the main languages, and look-ups by them."""

import re
from functools import lru_cache
from typing import TypeVar, get_args

from odrgen.base import unicode
from odrgen.base.unicode import PinnedPattern
from odrgen.records.reading.record import LinkKind, PersonRole, Role

_Meaning = TypeVar("_Meaning")

DATE_NAMES = ("date", "created", "updated")
LINK_KINDS: dict[str, LinkKind] = {kind: kind for kind in get_args(LinkKind)}


def _in_part(*verbs: str, after: str = "") -> str:
    """Return the phrases that say some verbs of a part only, such as `partly replaces` and `replaces in part`."""
    pairs = ((verb, adverb) for verb in verbs for adverb in ("partially", "partly", "in part"))
    return ", ".join(f"{adverb} {verb}{after}, {verb} {adverb}{after}" for verb, adverb in pairs)


_LINKS: dict[LinkKind, str] = {
    "superseded-by": "superseded by, superceded by, superseeded by, superseded in, superseded with, replaced by,"
    " succeeded by, overridden by, made obsolete by, superseded through,"
    " replaced with, obsoleted by, deprecated by, deprecated in favor of, deprecated in favour of, successor,"
    " ersetzt durch, abgelöst durch, remplacé par, remplacée par, reemplazado por, reemplazada por, sustituido por,"
    " sustituida por, substituído por, substituída por, sostituito da, vervangen door,"
    " erstattet av, erstattet af, ersatt av, 取代者, 置き換え先, 後継",
    "amended-by": "amended by, updated by, extended by, refined by, clarified by, modified by,"
    " ergänzt durch, modifié par, " + _in_part("superseded", "superceded", "replaced", "obsoleted", after=" by"),
    "supersedes": "supersedes, supercedes, superseeds, superseding, replaces, obsoletes, deprecates, supersede,"
    " supercede, replacing, replacement for, successor of, successor to, ersetzt,"
    " remplace, reemplaza, sustituye, substitui, sostituisce, vervangt, erstatter, ersätter, 取代, 替代, 置き換え元",
    "amends": "amends, updates, extends, refines, clarifies, modifies, ergänzt, modifie, "
    + _in_part("supersedes", "supercedes", "replaces", "obsoletes"),
    "depends-on": "depends on, requires, builds on, dependencies, hängt ab von, dépend de, depende de, 依存, 依赖",
    "implements": "implements, implementiert, implémente, implementa",
    "related": "related, related to, relates to, related adrs, related adr, related decisions, related records,"
    " see also, siehe auch, voir aussi, relacionado, relacionados, 関連, 相关",
}
_PEOPLE: dict[PersonRole, str] = {
    "decider": "deciders, decider, decision makers, decision maker, decided by, approvers, approver, approved by,"
    " pep delegate, bdfl delegate, entscheider, entscheidungsträger, décideurs, décideur, decisores, decisori,"
    " beslutningstakere, 決定者, 意思決定者, 决策者, 决策人",
    "consulted": "consulted, konsultiert, consultés, consultados",
    "informed": "informed, informiert, informés, informados",
    "author": "author, authors, written by, authored by, autor, autoren, autores, auteur, auteurs, 作成者, 著者, 作者",
}
_FIELDS = {
    "status": "status, state, current status, decision status, adr status, rfc status, document status, zustand,"
    " statut, état, estado, estatus, situação, stato, статус, ステータス, 状態, 状态, 狀態, 상태",
    "date": "date, decision date, date of decision, decided, decided on, date decided, accepted on, date accepted,"
    " accepted date, acceptance date, date of acceptance, approved on, approved date, approval date, date approved,"
    " date of approval, adopted on, adoption date, date adopted, decided date, decided at,"
    " dato, datum, entscheidungsdatum, date de décision,"
    " date de la décision, fecha, data, дата, 日付, 決定日, 日期, 날짜",
    "created": "created, created on, created at, creation date, date created, start date, proposed on, date proposed,"
    " created date, date of creation, date started, started on, proposed date, date written, written on, date drafted,"
    " draft date, submitted on, submission date, date submitted, published on, publication date, date published,"
    " date documented, date recorded, recorded on, effective date, date effective,"
    " proposal date, published, publish date, submitted, erstellt, erstellt am, date de création, 作成日, 创建日期",
    "updated": "updated, updated on, updated at, last updated, last update, last modified, modified, lastmod,"
    " date updated, updated date, last updated on, last updated date, date modified, modified date, modified on,"
    " revised, revised on, revised date, date revised, revision date, last revised, last edited,"
    " timestamp, 更新日, 更新日期",
    "title": "title, titel, titre, título, titolo, タイトル, 标题",
    "id": "id, num, number, adr, adr id, adr number, rfc, pep, kep number",
    "tags": "tags, tag, keywords, labels, schlagwörter, mots clés, etiquetas, タグ, 标签",
    "description": "description",
    "people": ", ".join(("owner, owners, reviewers", *_PEOPLE.values())),
    "history": "changelog, change log, history, revision history, status history, revisions, historique, 変更履歴",
    "links": "links, references, more information, metadata, meta, liens, enlaces, リンク",
}
_ROLES: dict[Role, str] = {
    "context": "context, context and problem statement, context and problem, context and background, background,"
    " problem, problem statement, problem description, motivation, issue, why, kontext, kontext und problemstellung,"
    " hintergrund, problemstellung, contexte, contexte et problème, problème, contexto, contexto y problema,"
    " contexto e problema, problema, contesto, kontekst, bakgrunn, контекст, コンテキスト, 背景, 文脈, 上下文, 배경",
    "drivers": "drivers, decision drivers, forces, criteria, decision criteria, goals, constraints, requirements,"
    " entscheidungstreiber, entscheidungsfaktoren, critères, facteurs de décision, factores de decisión,"
    " fatores de decisão, 決定要因, 决策因素, 决策驱动因素",
    "options": "options, considered options, options considered, alternatives, alternatives considered,"
    " considered alternatives, alternative approaches, rejected alternatives, pros and cons of the options,"
    " optionen, alternativen, betrachtete optionen, options envisagées, options considérées, opciones,"
    " opciones consideradas, alternativas, opções, opções consideradas, 選択肢, 検討した選択肢, 代替案, 备选方案, 选项",
    "decision": "decision, decisions, decision outcome, outcome, resolution, proposal, solution, proposed solution,"
    " chosen option, decision and rationale, entscheidung, ergebnis der entscheidung, décision prise,"
    " résultat de la décision, decisión tomada, decisão, decisione, besluit, beslutning,"
    " beslut, решение, 決定, 決定事項, 決定内容, 决定,"
    " 决策, 决策结果, 결정",
    "consequences": "consequences, positive consequences, negative consequences, implications, impact, trade offs,"
    " konsequenzen, folgen, auswirkungen, consecuencias, consequências, conseguenze, gevolgen, последствия,"
    " konsekvenser, 結果, 影響, 后果, 影响, 结果, 결과",
    "status": _FIELDS["status"],
}
_NOTHING = {
    "",
    "na",
    "none",
    "null",
    "nil",
    "no",
    "nothing",
    "tbd",
    "todo",
    "notapplicable",
    "aucun",
    "keine",
    "なし",
    "无",
}
_PLACEHOLDER = PinnedPattern(r"\{.*\}|<[^/]*>|\[[^\[\]]*\]|.*\b(?:N{3,}|X{3,}|YYYY)\b.*", re.IGNORECASE)
_WORD = PinnedPattern(r"[^\W_]+")
_RECORD_WORD = re.compile(r"[ _-](?:adr|odr|rfc|decision|record)s?\W*$", re.IGNORECASE)
_GLOSSED = re.compile(r"[A-Za-z]+ [\u2013\u2014-] ((?:Context and|Considered|Decision) [A-Za-z ]+)")
"""A team's own word for a section, with the usual name after it: `Assessment - Considered Options`."""
_NUMBER_AFTER_WORD = PinnedPattern(r"[^\W\d_][\W_]*\d")


def words_of(text: str) -> list[str]:
    """Return the runs of letters and digits in a text, in lower case."""
    return _WORD.findall(unicode.lower(text))


@lru_cache(maxsize=64)
def _key(label: str) -> str:
    """Return a label's letters without case or accents, so that numbering, emoji and emphasis do not matter."""
    return unicode.letters(unicode.nfkd(unicode.casefold(label)))


def _by_key(table: dict[_Meaning, str]) -> dict[str, _Meaning]:
    return {_key(name): meaning for meaning, names in table.items() for name in names.split(",")}


_FIELD_NAMES: dict[str, str] = {**_by_key(_FIELDS), **_by_key(_LINKS)}
_ROLE_NAMES = _by_key(_ROLES)
_PERSON_ROLES = _by_key(_PEOPLE)
_PHRASES = sorted((name.strip() for names in _LINKS.values() for name in names.split(",")), key=len, reverse=True)
LINK_PHRASE = PinnedPattern(rf"\b(?:{'|'.join(p.replace(' ', '[ _*-]+') for p in _PHRASES)})\b", re.IGNORECASE)


@lru_cache(maxsize=4096)
def known_name(label: str) -> str | None:
    """Return the name of the field that a label stands for, or None. A label in two languages is known by its first."""
    first = re.split(r"[(/\uff08]", label)[0]
    if _NUMBER_AFTER_WORD.search(first):
        return None
    # A link's label may end with what it leads to, as `Supersedes ADR` does.
    link = _FIELD_NAMES.get(_key(_RECORD_WORD.sub("", first)))
    return _FIELD_NAMES.get(_key(first)) or (link if link in LINK_KINDS else None)


@lru_cache(maxsize=4096)
def field_name(label: str) -> str:
    """Return the `Field.name` for a label: its known name, or else its words joined by hyphens."""
    known = known_name(label)
    return known if known and known != "people" else "-".join(words_of(label))


@lru_cache(maxsize=4096)
def role_of(heading: str) -> Role | None:
    """Return the role of a section with this heading, or None if the heading is not a usual one."""
    glossed = _GLOSSED.fullmatch(heading)
    names = (heading, re.split(r"[(/:\uff08]", heading)[0], glossed[1] if glossed else heading)
    return next(filter(None, (_ROLE_NAMES.get(_key(name)) for name in names)), None)


@lru_cache(maxsize=4096)
def person_role(label: str) -> PersonRole | None:
    """Return the role of the people that a field with this label names, or None."""
    return _PERSON_ROLES.get(_key(re.split(r"[(\uff08]", label)[0]))


@lru_cache(maxsize=4096)
def is_nothing(value: str) -> bool:
    """Return whether a value, such as `n/a` or `none`, is a way of leaving a field empty."""
    return not any(map(unicode.is_digit, value)) and _key(value) in _NOTHING


def is_placeholder(value: str) -> bool:
    """Return whether a value is a template's placeholder, such as `{title}` or `ADR-NNNN`."""
    return len(value) < 400 and bool(_PLACEHOLDER.fullmatch(value.strip(" *_`")))
