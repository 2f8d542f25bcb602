"""Reduces a status as written to a known one, by its leading word. One that is not known is never coerced."""

import re
from collections.abc import Mapping
from functools import lru_cache

from odrgen.base import unicode
from odrgen.base.unicode import PinnedPattern

# Words are folded as `unaccented` does it. Those with no spaces around them, as in Japanese, match as prefixes.
_SYNONYMS = {
    "proposed": "proposal propose proposee proposition vorgeschlagen vorschlag propuesto propuesta proposto proposta "
    "voorgesteld foreslatt foreslagen foreslaet proponowany предложено предложен 提案 提议 提議 제안",
    "draft": "drafted drafting wip brouillon entwurf borrador rascunho bozza utkast szkic черновик "
    "草案 草稿 下書き ドラフト 초안",
    "accepted": "accept approved adopted agreed decided ratified accepte acceptee approuve approuvee adopte adoptee "
    "valide validee akzeptiert angenommen beschlossen entschieden genehmigt aceptado aceptada aprobado aprobada "
    "aceito aceita aceite aprovado aprovada accettato accettata approvato approvata geaccepteerd aanvaard "
    "goedgekeurd vedtatt besluttet akseptert godkjent accepterad godkand accepteret godkendt zaakceptowany "
    "zaakceptowana принято принят принята "
    "承認 採用 採択 受理 已接受 接受 已采纳 采纳 已批准 已通过 승인 채택",
    "rejected": "declined refused rejete rejetee refuse refusee abgelehnt verworfen rechazado rechazada rejeitado "
    "rejeitada rifiutato rifiutata respinto afgewezen avvist avvisad afvist odrzucony отклонено отклонен "
    "却下 否決 不採用 已拒绝 拒绝 已否决 거부 기각",
    "deprecated": "obsolete obsoleted retired deprecie depreciee veraltet obsoleto obsoleta deprecado deprecada "
    "depreciado depreciada descontinuado deprecato verouderd utdatert устарело устарел 非推奨 廃止 已弃用 弃用 "
    "已废弃 废弃 폐기",
    "superseded": "superceded superseeded supersceded replaced remplace remplacee ersetzt abgelost reemplazado "
    "reemplazada sustituido sustituida substituido substituida sostituito sostituita vervangen erstattet ersatt "
    "заменено заменен 置換 置き換え 已取代 被取代 已替代 대체",
    "active": "actif aktiv activo activa ativo ativa attivo",
    "removed": "supprime supprimee entfernt eliminado eliminada removido removida rimosso",
}
STATUSES = tuple(_SYNONYMS)
# These count as a status, but say more than it does: an implemented decision is accepted, and also built.
_STAGES = {
    "accepted": r"(?:(?:partially|partly|fully|mostly)[ _-])?implemented|implementable|finali[sz]ed"
    r"|final(?![ _-](?:comments?|call|draft|review)\b)|done|completed?|delivered|shipped|released|deployed|rolled out"
    r"|stable|committed|confirmed|enacted|in (?:force|effect)"
    r"|umgesetzt|implementiert|impl[eé]ment[eé]e?|implementad[oa]",
    "rejected": r"withdrawn|abandoned|cancell?ed|dropped|retracted|discarded|zur[uü]ckgezogen|abandonn[eé]e?",
}
_STAGE = PinnedPattern(
    rf"[\W\d_]*(?:{'|'.join(f'(?P<{status}>{words})' for status, words in _STAGES.items())})(?![^\W_])", re.IGNORECASE
)

_DECORATION = PinnedPattern(
    r"~~.*?~~|<(?:del|s|strike)>.*?</\w+>|<[^<>]*>|\]\([^()]*\)|:[a-z_]+:|\[[xX]\]"
    r"|^This (?:ADR|RFC|decision|record|proposal) (?:is|was|has been) (?:now )?",
    re.DOTALL | re.IGNORECASE,
)
_SUPERSEDED = r"(?:super[sc]e+ded|replaced|obsoleted)"
_PARTLY = r"(?:part(?:ial)?ly|in[ _-]part\b)"
_PARTLY_SUPERSEDED = re.compile(
    rf"(?:{_PARTLY}|mostly|largely)[\W_]+{_SUPERSEDED}|{_SUPERSEDED}[\W_]+{_PARTLY}"
    rf"|{_SUPERSEDED} by [^,;]*?,?[\s*_(]+(?:{_PARTLY}|partial)[).*_\s]*$",
    re.IGNORECASE,
)
_WORD = PinnedPattern(r"[^\W\d_]+")
_CHOICE = re.compile(r"\s*[|/]\s*")
_STILL_WAITING = re.compile("待|前|しない|されず|대기")
_FIRST_UNSPACED = "\u1100"
_LONGEST = 300


def unaccented(text: str) -> str:
    """Return a text case-folded and without accents."""
    return text.lower() if text.isascii() else re.sub(r"[A-Z]+|[^\x00-\x7f]+", _unaccented_run, text)


def _unaccented_run(run: re.Match[str]) -> str:
    if run[0].isascii():
        return run[0].lower()
    return "".join(part for part in unicode.nfkd(unicode.casefold(run[0])) if not unicode.combining(part))


_KNOWN = {word: status for status, words in _SYNONYMS.items() for word in (status, *unaccented(words).split())}
_UNSPACED = sorted((word for word in _KNOWN if word >= _FIRST_UNSPACED), key=len, reverse=True)


@lru_cache(maxsize=1024)
def status_of(text: str | None) -> str | None:
    """Return the one of `STATUSES` that a text stands for, or None. A template's list of choices is no status."""
    status = None if is_list_of_choices(text or "") else _leading(_plain(text or ""))
    return None if status == "superseded" and is_partial_status(text) else status


@lru_cache(maxsize=1024)
def is_partial_status(text: str | None) -> bool:
    """Return whether a status says that its record is superseded only in part, which is none of the known statuses."""
    return bool(text and _PARTLY_SUPERSEDED.search(_DECORATION.sub(" ", text[:_LONGEST])))


@lru_cache(maxsize=1024)
def is_list_of_choices(text: str) -> bool:
    """Return whether a status is still a template's `proposed | accepted | rejected`."""
    return len({_leading(choice) for choice in _CHOICE.split(_plain(text).partition("\n")[0])} - {None}) > 2


def _plain(text: str) -> str:
    return unaccented(_DECORATION.sub(" ", text[:_LONGEST]))


def stage_in(text: str | None) -> str | None:
    """Return the words that a status starts with, as written, if they only count as a known one: `Implemented`."""
    stage = _STAGE.match(_DECORATION.sub(" ", (text or "")[:_LONGEST]))
    return stage[stage.lastgroup] if stage and stage.lastgroup else None


def own_status(statuses: Mapping[str, str], text: str | None) -> str | None:
    """Return the status that a text counts as, if it starts with one of a team's own words. The longest wins."""
    if not statuses or not text:
        return None
    words = _WORD.findall(_plain(text))
    for phrase in sorted(statuses, key=len, reverse=True):
        own_words = _WORD.findall(unaccented(phrase))
        # A team's word may be no word at all, but a mark such as an emoji.
        if words[: len(own_words)] == own_words if own_words else phrase and text.lstrip("*_ ").startswith(phrase):
            return statuses[phrase]
    return None


def _leading(plain: str) -> str | None:
    if stage := _STAGE.match(plain):
        return stage.lastgroup
    if not (word := _WORD.search(plain)):
        return None
    if word[0] in _KNOWN or word[0] < _FIRST_UNSPACED or _STILL_WAITING.search(unicode.nfc(word[0])):
        return _KNOWN.get(word[0])
    return next((_KNOWN[start] for start in _UNSPACED if word[0].startswith(start)), None)
