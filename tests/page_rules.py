"""Reads the rules that a site's pages state, from their words alone, and judges documents by them."""

import operator
import re
from html.parser import HTMLParser
from typing import NamedTuple

MISSING = object()
TYPES = {"text": str, "a whole number": int, "a group of fields": dict, "a list": list}
LIMITS = {"at least": operator.ge, "at most": operator.le}
NEGATIONS = {"is not ": "is ", "is neither ": "is ", "does not have ": "has "}


class Element:
    def __init__(self, tag, attributes):
        self.tag, self.attributes, self.content = tag, attributes, []
        self.classes = attributes.get("class", "").split()

    def children(self, name=None):
        elements = [part for part in self.content if isinstance(part, Element)]
        return [element for element in elements if name in (None, element.tag, *element.classes)]

    def all(self, name):
        """Return the elements within it that have a tag or a class."""
        return [found for c in self.children() for found in [c] * (name in (c.tag, *c.classes)) + c.all(name)]

    def text(self, *, with_paths=False):
        """Return its words. `with_paths` puts the path that a link shows on hovering in place of its label."""
        if with_paths and "title" in self.attributes:
            return f"$.{self.attributes['title']}"
        parts = (part if isinstance(part, str) else part.text(with_paths=with_paths) for part in self.content)
        return re.sub(r"\s+", " ", "".join(parts))


class _Tree(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = [Element("", {})]

    def handle_starttag(self, tag, attributes):
        self.open[-1].content.append(element := Element(tag, {name: value or "" for name, value in attributes}))
        if tag not in ("meta", "link", "input", "br", "wbr", "img"):
            self.open.append(element)

    def handle_endtag(self, tag):
        if self.open[-1].tag == tag:
            self.open.pop()

    def handle_data(self, data):
        self.open[-1].content.append(data)


def main_of(html):
    tree = _Tree()
    tree.feed(html.decode())
    return tree.open[0].all("main")[0]


class StatedRule(NamedTuple):
    path: str
    conditions: list
    demands: str


def stated(path, sentence, conditions=()):
    when, _, demands = sentence.strip().removeprefix("when ").rpartition(": ")
    return StatedRule(path, [*conditions, *[when] * bool(when)], demands)


def rules_of_paragraphs(path, paragraphs):
    """Return the rules in the sentences on a term's page, the last of which may limit all the others."""
    lines = [paragraph.text().strip() for paragraph in paragraphs]
    scope = [line.removeprefix("all this only when ") for line in lines if line.startswith("all this only")]
    return [stated(path, line, scope) for line in lines if not line.startswith("all this only")]


def rules_of_form(element, conditions=()):
    """Return the rules of the questions within an element, each under the conditions that stand above it."""
    rules = []
    for when in element.children("when"):
        case = when.children()[0].text(with_paths=True).replace(", which this form does not offer", "")
        conditions = [*conditions, *re.findall(r"(?:^If|, if) ([^,]+)", case)]
    fields = element.children("field")
    paths = [field.children("key")[0].attributes["title"] for field in fields]
    for field, path in zip(fields, paths, strict=True):
        rules += [stated(path, rule.text(with_paths=True), conditions) for rule in field.all("rule")]
        for choices in field.all("choices"):
            rules.append(stated(path, "one of " + ", ".join(li.text() for li in choices.children()), conditions))
        for badge in (badge.text(with_paths=True) for badge in field.all("required")):
            limits = [*conditions, *re.findall(r"required if ([^,]+)", badge)]
            covered = paths if field is fields[0] and "though not its answer" not in badge else [path]
            rules += [StatedRule(required, limits, "required") for required in covered]
    return rules + [rule for child in element.children() for rule in rules_of_form(child, conditions)]


def broken(rules, document):
    """Return the rules that a document breaks. One whose condition a reader cannot decide is passed over."""
    return [
        rule
        for rule in rules
        for position in positions(document, steps_of(rule.path))
        if all(holds(condition, rule.path, position, document) for condition in rule.conditions)
        and not all(meets(demand, value_at(document, position)) for demand in rule.demands.split("; "))
    ]


def steps_of(path):
    return re.findall(r"\[\]|\w+", path)


def positions(value, steps, position=()):
    """Yield the keys and indexes of each position on a path whose object exists."""
    steps = steps[:-1] if steps[-1] == "[]" else steps
    if steps[0] == "[]":
        for index, item in enumerate(value if isinstance(value, list) else ()):
            yield from positions(item, steps[1:], (*position, index))
    elif isinstance(value, dict):
        yield from (
            positions(value.get(steps[0]), steps[1:], (*position, steps[0])) if steps[1:] else [(*position, *steps)]
        )


def value_at(value, position):
    for step in position:
        is_there = isinstance(step, int) or (isinstance(value, dict) and step in value)
        value = value[step] if is_there else MISSING
    return value


def position_of(name, path, position):
    """Return where a condition's subject is, for a rule at one position of a path."""
    if name == "it":
        return position
    steps, own = steps_of(name), steps_of(path)
    if not name.startswith("$") and steps[1:] and len(position) > 1:
        (start,) = (at for at, step in enumerate(own) if step == steps[0])
        steps = own[:start] + steps
    return [position[at] if step == "[]" else step for at, step in enumerate(steps)]


def holds(condition, path, position, document):
    for separator, combine in ((", or when ", any), (" or ", any), (" and ", all)):
        if (parts := split(condition, separator))[1:]:
            return combine(holds(part, path, position, document) for part in parts)
    if condition.startswith("("):
        return holds(condition[1:-1], path, position, document)
    name, _, predicate = condition.partition(" ")
    if predicate.startswith("takes alternative"):
        return False
    value = value_at(document, position_of(name, path, position))
    for negative, positive in NEGATIONS.items():
        if predicate.startswith(negative):
            return not is_true(positive + predicate.removeprefix(negative).replace(" nor ", " or "), value)
    return is_true(predicate, value)


def split(condition, separator):
    """Split outside brackets, where another clause begins and not just another value."""
    starts = re.finditer(rf"{separator}(?=\(|\S+ (?:is|has|does|takes) )", condition)
    cuts = [
        start.start()
        for start in starts
        if condition.count("(", 0, start.start()) == condition.count(")", 0, start.start())
    ]
    return [
        condition[start + len(separator) : end]
        for start, end in zip([-len(separator), *cuts], [*cuts, None], strict=True)
    ]


def is_true(predicate, value):
    words = predicate.partition(" ")[2]
    if value is MISSING or words == "given":
        return value is not MISSING
    is_demand = words in TYPES or words == "a number" or words.startswith(tuple(LIMITS))
    return meets(words.replace("a number", "a whole number"), value) if is_demand else value in words.split(" or ")


def meets(demand, value):
    if demand == "required" or value is MISSING:
        return demand != "required" or value is not MISSING
    if demand in TYPES or demand == "not allowed":
        return isinstance(value, TYPES.get(demand, ()))
    if demand.startswith("must have "):
        return not isinstance(value, dict) or all(key in value for key in demand[10:].split(", "))
    if demand.startswith("each item is "):
        return all(meets(demand[13:], item) for item in value)
    if listed := re.fullmatch("(?:one of|exactly) (.*)", demand):
        return value in listed[1].split(", ")
    limit, number, unit = re.fullmatch(r"(?:text of )?(at least|at most) (\d+)( characters?)?", demand).groups()
    return LIMITS[limit](len(value) if unit else value, int(number))
