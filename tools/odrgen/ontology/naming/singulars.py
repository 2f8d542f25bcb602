"""English singulars, for naming the class of an array's items. A word that is in doubt is left as it is."""

import re

from odrgen.ontology.naming.key_words import Words

_IRREGULAR_PAIRS = """
    people=person children=child men=man women=woman feet=foot teeth=tooth mice=mouse geese=goose criteria=criterion
    phenomena=phenomenon indices=index vertices=vertex matrices=matrix appendices=appendix axes=axis crises=crisis
    radii=radius stimuli=stimulus loci=locus taxa=taxon corpora=corpus schemata=schema quizzes=quiz leaves=leaf
    lives=life knives=knife wives=wife halves=half shelves=shelf thieves=thief calves=calf wolves=wolf
    addenda=addendum curricula=curriculum formulae=formula uris=uri apis=api skus=sku cpus=cpu gpus=gpu menus=menu
    emojis=emoji wikis=wiki taxis=taxi kpis=kpi
"""
_IRREGULAR = {plural: single for plural, _, single in (pair.partition("=") for pair in _IRREGULAR_PAIRS.split())}
_UNCHANGED = re.compile(
    r"series|species|news|means|premises|headquarters|details|contents|settings|credentials|diabetes|kubernetes"
    r"|alias|atlas|bias|canvas|gas|lens|chaos|always|does|has|was|yes|cors|https|(?:mac|i)os|[^aeiou]{2}s|.?.?s?(?<!ids)"
    r"|.*(?:ss|us|is|(?:stat|analy|ma|logis|gene)(?:is)?tics|physics|economics|ethics)"
)
_ENDINGS = tuple(
    (re.compile(plural), single)
    for plural, single in (
        (r"(.*(?:analy|diagno|progno|synop|the|empha))ses", r"\1sis"),
        (r"(.*(?:cookie|movie|calorie|zombie|selfie|cache|niche|tranche|headache)|[dlpt]ie)s", r"\1"),
        (r"(.+)ies", r"\1y"),
        (r"((?:.*(?:stat|vir|camp|bon|cens|foc|radi|surpl|corp)|b)us|alias|atlas|bias|canvas|gas|lens)es", r"\1"),
        (r"(.*(?:ss|sh|ch|x|zz)|hero|echo|potato|tomato|veto|cargo|embargo)es", r"\1"),
        (r"(.+)s", r"\1"),
    )
)
_COLLECTIONS = {"list", "array", "collection"}
_PREPOSITIONS = {"of", "for", "in", "to", "by", "with", "from", "on", "at", "per", "under"}


def singular(words: Words) -> Words:
    """Return the words for one item: `addresses`, `addressList` and `listOfAddresses` all give `address`."""
    if len(words) > 2 and words[0] in _COLLECTIONS and words[1] == "of":
        words = words[2:]
    if len(words) > 1 and words[-1] in _COLLECTIONS:
        words = words[:-1]
    *modifiers, noun = phrase = noun_phrase(words)
    return (*modifiers, _singular_word(noun), *words[len(phrase) :])


def noun_phrase(words: Words) -> Words:
    """Return the words up to the noun that they are about: `terms` of `termsOfUse`, but all of `dependsOn`."""
    return words[: next((index for index in range(1, len(words) - 1) if words[index] in _PREPOSITIONS), None)]


def _singular_word(word: str) -> str:
    if re.fullmatch("[A-Z]{2,}s", word):
        return word[:-1]
    if word in _IRREGULAR or not word.isascii() or _UNCHANGED.fullmatch(word):
        return _IRREGULAR.get(word, word)
    return next((match.expand(single) for plural, single in _ENDINGS if (match := plural.fullmatch(word))), word)
