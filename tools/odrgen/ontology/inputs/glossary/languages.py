"""Parses language tags and common names of languages into BCP 47 tags."""

import re

from odrgen.base import unicode
from odrgen.base.codes.text_codes import TableCode
from odrgen.base.diagnostics import Location, did_you_mean, failure

_SPELLINGS = {
    "ar": "arabic ara",
    "cs": "czech čeština",
    "cy": "welsh cymraeg cym wel",
    "da": "danish dansk dan",
    "de": "german deutsch deu ger",
    "el": "greek",
    "en": "english eng",
    "es": "spanish español spa",
    "fi": "finnish suomi fin",
    "fr": "french français fra fre",
    "ga": "irish gaeilge gle",
    "he": "hebrew",
    "hi": "hindi",
    "hu": "hungarian magyar",
    "it": "italian italiano ita",
    "ja": "japanese 日本語 jpn",
    "ko": "korean kor",
    "nl": "dutch nederlands nld dut",
    "no": "norwegian norsk nor",
    "pl": "polish polski pol",
    "pt": "portuguese português por",
    "ro": "romanian",
    "ru": "russian rus",
    "sv": "swedish svenska swe",
    "tr": "turkish türkçe",
    "uk": "ukrainian",
    "zh": "chinese 中文 zho chi",
}
TAGS_BY_NAME = {name: tag for tag, names in _SPELLINGS.items() for name in names.split()}
_TAG = re.compile(
    r"([a-z]{2,3})(-[a-z]{4})?(-[a-z]{2}|-[0-9]{3})?"
    r"((?:-[a-z0-9]{5,8}|-[0-9][a-z0-9]{3})*(?:-[a-wyz0-9](?:-[a-z0-9]{2,8})+)*(?:-x(?:-[a-z0-9]{1,8})+)?)"
)


def parse_language(text: str, location: Location) -> str | None:
    """Return the BCP 47 tag, in its usual case, for `en_gb`, `English` and the like, or None for an empty cell."""
    if not text:
        return None
    written = unicode.lower(unicode.nfkc(text)).removeprefix("@").replace("_", "-")
    if match := _TAG.fullmatch(TAGS_BY_NAME.get(written, written)):
        language, script, region, other_subtags = match.groups("")
        return TAGS_BY_NAME.get(language, language) + script.title() + region.upper() + other_subtags
    remedy = did_you_mean(written, TAGS_BY_NAME) + "Write a language tag, such as en, en-GB or zh-Hant."
    raise failure(TableCode.LANGUAGE, f"{text!r} is not a known language", location, remedy)
