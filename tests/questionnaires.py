"""A small survey with its form, and seeded questionnaires whose objects all reuse the same few keys."""

import copy
from itertools import count

from profile_projects import asks
from projects import TEXT, array, obj

ANSWERS = ["Yes", "No", "Unsure"]
LEAVES = {
    "note": {"type": "string", "minLength": 2},
    "size": {"type": "integer", "minimum": 1},
    "colour": {"type": "string", "enum": ["red", "green", "blue"]},
}
VALUES = {"yesNo": ANSWERS, "note": ["ab", "abcd"], "size": [1, 3, 7], "colour": ["red", "green", "blue"]}
ODD_VALUES = {"yesNo": "Maybe", "note": "a", "size": 0, "colour": "pink"}
PARTS = ("roof", "wall")
YES_NO = {"enum": ["Yes", "No"]}


def after_yes(**follow_ups):
    """Return a question that requires some more fields after a Yes."""
    branches = [obj(yesNo={"enum": ["No"]}), obj(list(follow_ups), yesNo={"enum": ["Yes"]}, **follow_ups)]
    return obj(["yesNo"], yesNo=YES_NO) | {"oneOf": branches}


def _question(number, title, **follow_ups):
    return {"ref": number, "title": title} | ({"oneOf": [None, asks(**follow_ups)]} if follow_ups else {})


SURVEY = obj(
    seller=TEXT,
    services=obj(fuels=array({"enum": ["gas", "oil"]}), solar=obj(yesNo=YES_NO), water=TEXT),
    works=obj(unfinished={"type": "boolean"}, loft=after_yes(insurer=TEXT, approval=after_yes(copy=TEXT))),
)
_APPROVAL = _question("2.2", "Was it approved?", copy=_question("2.2a", "Supply a copy")) | asks(yesNo={"ref": "2.2.1"})
_LOFT = _question(
    "2.1a", "Was the loft converted?", approval=_APPROVAL, insurer=_question("10.3", "Who insures the loft?")
)
_WORKS = asks(unfinished=_question("2.10", "Is any work unfinished?"), loft=_LOFT | asks(yesNo={"ref": "2.1a1"}))
_SERVICES = asks(
    fuels=_question("10.2", "Which fuels are used?"),
    solar=_question("2.9", "Are there solar panels?"),
    water=_question("10.1", "Who supplies water?"),
)
SURVEY_FORM = {"required": ["seller", "works"]} | asks(
    services=_question("10", "Services") | _SERVICES | {"required": ["water"]},
    works=_question("2.1", "Works to the house") | _WORKS | {"required": ["loft"]},
)


class Questionnaire:
    """A `schema`, and an `overlay` that numbers every field and requires more.

    If it is `loose`, alternatives may overlap or lack their tag, and then the site cannot say all that follows.
    """

    def __init__(self, random, *, loose=False):
        self.random, self.pick, self.loose = random, random.choice, loose
        self.schema = self.group(3)
        self.overlay = self.numbered(self.schema, "", count(1))

    def chance(self, share):
        return self.random.random() < share

    def some(self, keys, share=0.4):
        return [key for key in keys if self.chance(share)]

    def part(self, depth):
        return {"type": "array", "items": self.group(depth)} if self.chance(0.25) else self.group(depth)

    def group(self, depth):
        fields = {"yesNo": {"type": "string", "enum": ANSWERS}}
        fields |= {key: dict(LEAVES[key]) for key in self.some(LEAVES, 0.6)}
        group = {"type": "object", "properties": fields, "required": self.some(fields, 0.25)}
        parts = {key: self.part(depth - 1) for key in self.some(PARTS, 0.7 if depth > 1 else 0)}
        if self.chance(0.7):
            follow_ups = {key: parts.pop(key) for key in self.some(list(parts), 0.7)}
            follow_ups |= {key: dict(leaf) for key, leaf in LEAVES.items() if key not in fields}
            group[self.pick(["oneOf", "anyOf"])] = self.branches(follow_ups)
            group["required"] = sorted({*group["required"], *([] if self.loose else ["yesNo"])})
        fields |= parts
        if self.chance(0.6):
            group |= {"if": self.test(fields), "then": self.outcome(fields)}
            group |= {"else": self.outcome(fields)} if self.chance(0.5) else {}
        if self.chance(0.2):
            group["dependentRequired"] = {self.pick(list(fields)): [self.pick(list(fields))]}
        return group

    def branches(self, follow_ups):
        answers = self.random.sample(ANSWERS, 3)
        lists = self.pick([[answers[:1], answers[1:]], [answers[:1], answers[1:2]], [[answer] for answer in answers]])
        if self.loose and self.chance(0.5):
            lists = [answers[:2], answers[1:]]
        branches = []
        for values in lists:
            own = {key: copy.deepcopy(follow_ups[key]) for key in self.some(follow_ups, 0.6)}
            tag = {} if self.loose and self.chance(0.15) else {"yesNo": {"enum": values}}
            branches.append({"properties": tag | own, "required": self.some(own, 0.6)})
        return branches

    def test(self, fields, depth=2):
        roll, key = self.random.random(), self.pick(list(fields))
        if depth and roll < 0.15:
            return {"not": self.test(fields, depth - 1)}
        if depth and roll < 0.35:
            return {self.pick(["anyOf", "allOf"]): [self.test(fields, depth - 1) for _ in range(2)]}
        if roll < 0.45 or fields[key]["type"] == "array":
            return {"required": [key]}
        if key in PARTS:
            inner = {"properties": {"yesNo": {"const": self.pick(ANSWERS)}}, "required": self.some(["yesNo"])}
        else:
            inner = self.limit(key)
        return {"properties": {key: inner}, "required": self.some([key], 0.5)}

    def limit(self, key):
        if key in ("note", "size"):
            return {"maxLength" if key == "note" else self.pick(["minimum", "maximum"]): 3}
        return {"enum": self.random.sample(VALUES[key], self.pick([1, 2]))}

    def outcome(self, fields):
        key = self.pick(list(fields))
        if key in PARTS and fields[key]["type"] == "object" and self.chance(0.6):
            return {"properties": {key: {"required": ["yesNo"]}}}
        return {"required": [key]} if key in PARTS or self.chance(0.6) else {"properties": {key: self.limit(key)}}

    def numbered(self, schema, prefix, numbers):
        """Return an overlay for one subschema. Some numbers belong to another section, as in real forms."""
        if "items" in schema:
            return {"items": self.numbered(schema["items"], prefix, numbers)}
        described = {key: inner for key, inner in schema.get("properties", {}).items() if "type" in inner}
        overlay = {"properties": dict(schema.get("properties", {}))}
        for key, inner in described.items():
            number = f"{self.pick('123')}.{next(numbers)}" if self.chance(0.2) else f"{prefix}{next(numbers)}"
            title = {"title": f"Question {number}"} if key != "yesNo" or self.chance(0.3) else {}
            overlay["properties"][key] = {"ref": number, **title, **self.numbered(inner, f"{number}.", count(1))}
        for keyword in schema.keys() & {"oneOf", "anyOf"}:
            overlay[keyword] = [self.numbered(branch, prefix, numbers) for branch in schema[keyword]]
        return overlay | {"required": self.some(described, 0.15)} if overlay["properties"] else {}

    def document(self, schema=None):
        """Return a value that most often has what the schema describes in any of its branches."""
        schema = schema or self.schema
        if "items" in schema:
            return [self.document(schema["items"]) for _ in range(self.pick([0, 1, 1, 2]))]
        branches = [branch["properties"] for keyword in ("oneOf", "anyOf") for branch in schema.get(keyword, ())]
        fields = {key: inner for fields in (*branches, schema["properties"]) for key, inner in fields.items()}
        return {
            key: self.document(inner) if key in PARTS else self.value(key)
            for key, inner in fields.items()
            if self.chance(0.7 if key in PARTS else 0.88)
        }

    def value(self, key):
        return ODD_VALUES[key] if self.chance(0.02) else self.pick(VALUES[key])
