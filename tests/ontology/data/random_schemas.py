"""Random schemas, and documents that nearly fit them."""

import copy

DRAFTS = {
    2020: "https://json-schema.org/draft/2020-12/schema",
    7: "http://json-schema.org/draft-07/schema#",
    2019: "https://json-schema.org/draft/2019-09/schema",
    4: "http://json-schema.org/draft-04/schema#",
    6: "http://json-schema.org/draft-06/schema#",
}
KEYS = ["a", "a", "a", "b", "b", "c", "", "a.b", "x/y~", "é 1", "a:value", "type", "A"]
NUMBERS = [0, 1, -1, 2, 3, 6, 10, 1.0, 0.5, -2.5, 1.5, 2**-20, 1e-30, 2**53, 10**30, 1e22]
DATES = ["2024-02-29", "2023-02-30", "2024-01-01T10:00:00Z", "2024-01-01T10:00:00.50+01:00", "10:00:00Z"]
STRINGS = ["", "a", "b", "ab", "abc", "1", "true", "null", "é😀", 'q"\\', "a@example.org", "10.0.0.1", *DATES]
SCALARS = [None, True, False, *NUMBERS, *STRINGS]
TYPES = ["null", "boolean", "integer", "number", "string", "object", "array"]
PATTERNS = ["^a", "b$", "^[a-c]*$", "[0-9]", "^.$", "", "Z$"]
FORMATS = ["date", "date", "date-time", "time", "email", "ipv4"]
FAMILIES = {
    "string": "minLength maxLength pattern format format enum",
    "number": "minimum maximum exclusiveMinimum exclusiveMaximum multipleOf const",
    "object": "properties properties properties required additionalProperties patternProperties propertyNames"
    " minProperties maxProperties dependentRequired dependentSchemas unevaluatedProperties",
    "array": "items items prefixItems contains minItems maxItems uniqueItems unevaluatedItems",
}
ANYWHERE = ["allOf", "anyOf", "oneOf", "not", "if", "$ref", "$ref", "enum"]
SINCE = {"const": 6, "contains": 6, "propertyNames": 6, "if": 7, "unevaluatedProperties": 2019}
SINCE["unevaluatedItems"] = 2019
UNEVALUATED = {"object": "unevaluatedProperties", "array": "unevaluatedItems"}
NAMES = ("A", "B", "C")


class Generator:
    def __init__(self, random, draft):
        self.random, self.pick, self.draft = random, random.choice, draft

    def root(self):
        family = self.pick(["object", "object", "array", None])
        schema = {"$schema": DRAFTS[self.draft], **self.keywords(self.pick([1, 2, 3]), family, ())}
        # A definition refers in place only to later ones, so every cycle descends into the data.
        schema["definitions"] = {name: self.keywords(2, None, NAMES[at + 1 :]) for at, name in enumerate(NAMES)}
        return self.with_sound_references(schema)

    def with_sound_references(self, schema):
        schema.pop("$ref", None)
        schema.setdefault("properties", {}).setdefault("b", {"$ref": "#/definitions/A"})
        return schema

    def schema(self, depth, family=None, in_place=NAMES):
        if self.draft > 4 and self.random.random() < 0.08:
            return self.pick([True, False])
        return self.keywords(depth, family, in_place)

    def keywords(self, depth, family, in_place):
        family = family or self.pick([*FAMILIES, "object", "array"] if depth > 0 else ["string", "number"])
        schema = {}
        if self.random.random() < 0.5:
            schema["type"] = self.pick([family, family, sorted({family, self.pick(TYPES)}), self.pick(TYPES)])
        for _ in range(self.random.randint(1, 3 if depth > 0 else 1)):
            keyword = self.pick(ANYWHERE if self.random.random() < 0.3 else FAMILIES[family].split())
            if SINCE.get(keyword, 4) <= self.draft and (depth > 0 or keyword not in ANYWHERE[:5]):
                schema |= self.applicator(keyword, depth - 1, family, in_place) or self.assertion(keyword)
        if self.draft > 7 and family in UNEVALUATED and schema.keys() & ANYWHERE and self.random.random() < 0.5:
            schema[UNEVALUATED[family]] = False
        return schema

    def applicator(self, keyword, depth, family, in_place):
        def same():
            return self.schema(depth, family, in_place)

        def inner():
            if self.random.random() < 0.2:
                return {"$ref": self.pick(["#", "#/properties/b", *(f"#/definitions/{name}" for name in NAMES)])}
            return self.schema(depth)

        if keyword == "$ref":
            return {keyword: f"#/definitions/{self.pick(in_place)}"} if in_place else {}
        if keyword in ("allOf", "anyOf", "oneOf"):
            return {keyword: [same() for _ in self.few()]}
        if keyword in ("not", "if"):
            partners = self.random.sample(["then", "else"], self.pick([0, 1, 2, 2]) * (keyword == "if"))
            return {name: same() for name in (keyword, *partners)}
        if keyword == "dependentSchemas":
            return {keyword if self.draft > 7 else "dependencies": {self.pick(KEYS): same()}}
        return self.of_members(keyword, inner)

    def of_members(self, keyword, inner):
        if keyword in ("properties", "patternProperties"):
            return {keyword: {self.pick(KEYS if keyword == "properties" else PATTERNS): inner() for _ in self.few()}}
        if keyword == "prefixItems":
            first, rest = (keyword, "items") if self.draft == 2020 else ("items", "additionalItems")
            return {first: [inner() for _ in self.few()], **self.pick([{}, {rest: False}, {rest: inner()}])}
        if keyword == "contains":
            counts = self.random.sample(["minContains", "maxContains"], self.pick([0, 1, 2]) * (self.draft > 7))
            return {keyword: inner(), **{name: self.pick([0, 1, 2]) for name in counts}}
        if keyword in ("additionalProperties", "unevaluatedProperties", "unevaluatedItems"):
            return {keyword: self.pick([False, inner()])}
        if keyword == "propertyNames":
            return {keyword: self.schema(1, "string")}
        return {keyword: inner()} if keyword == "items" else {}

    def assertion(self, keyword):
        keys = sorted({self.pick(KEYS) for _ in self.few(2)})
        if keyword == "dependentRequired":
            return {keyword if self.draft > 7 else "dependencies": {self.pick(KEYS): keys}}
        if keyword.startswith("exclusive") and self.draft == 4:
            return {keyword: True, keyword.removeprefix("exclusive").lower(): self.pick(NUMBERS)}
        if keyword.endswith("imum"):
            return {keyword: self.pick(NUMBERS)}
        if keyword.startswith(("min", "max")):
            return {keyword: self.pick([0, 1, 2, 3, 20 if "Length" in keyword else 1])}
        listed = [self.value(1) for _ in self.few()]
        choices = {
            "enum": [[value for at, value in enumerate(listed) if value not in listed[:at]]],
            "const": listed,
            "required": [keys],
            "pattern": PATTERNS,
            "format": FORMATS,
            "multipleOf": [1, 2, 3, 10, 0.5, 0.25, 1.5],
            "uniqueItems": [True],
        }
        return {keyword: self.pick(choices[keyword])} if keyword in choices else {}

    def overlay(self, schema):
        """An overlay that adds keys and replaces scalars, and the schema that results."""
        overlay, merged = {}, copy.deepcopy(schema)
        self.alter(overlay, merged)
        return overlay, merged

    def alter(self, overlay, merged):
        for keyword in ("properties", "definitions"):
            for key, child in merged.get(keyword, {}).items():
                if isinstance(child, dict) and self.random.random() < 0.7:
                    self.alter(overlay.setdefault(keyword, {}).setdefault(key, {}), child)
        change = self.assertion(self.pick(["required", "enum", "maxLength", "minItems", "format", "format", ""]))
        overlay |= change
        if "required" in change:
            change = {"required": sorted({*merged.get("required", ()), *change["required"]})}
        merged |= change
        if (key := self.pick(KEYS)) not in merged.get("properties", {}) and self.random.random() < 0.5:
            added = overlay.setdefault("properties", {})[key] = self.keywords(1, None, NAMES)
            merged.setdefault("properties", {})[key] = added

    def few(self, most=3):
        return range(self.random.randint(1, most))

    def value(self, depth):
        roll = self.random.random()
        if depth <= 0 or roll < 0.6:
            return self.pick(SCALARS)
        members = [self.value(depth - 1) for _ in range(self.random.randint(0, 3))]
        return members + members[: self.pick([0, 0, 1])] if roll < 0.8 else {self.pick(KEYS): m for m in members}

    def document(self, schema, root, depth=5):
        if not isinstance(schema, dict) or depth <= 0 or self.random.random() < 0.1:
            return self.value(min(depth, 2))
        if "$ref" in schema:
            target = root
            for step in schema["$ref"].split("/")[1:]:
                target = target[step]
            return self.document(target, root, depth - 1)
        branches = [branch for name in ("allOf", "anyOf", "oneOf") for branch in schema.get(name, ())]
        branches += [schema[name] for name in ("if", "then", "else", "not") if name in schema]
        if branches and self.random.random() < 0.5:
            return self.document(self.pick(branches), root, depth)
        if "enum" in schema or "const" in schema:
            return self.pick(schema.get("enum") or [schema["const"]])
        return self.of_family(schema, root, depth)

    def of_family(self, schema, root, depth):
        hinted = [family for family, words in FAMILIES.items() if schema.keys() & set(words.split())]
        family = self.pick(hinted or list(FAMILIES))
        if family == "object":
            named = schema.get("properties", {})
            keys = [key for key in (*named, *schema.get("required", ())) if self.random.random() < 0.7]
            keys += [self.pick(KEYS) for _ in range(self.pick([0, 0, 1, 2]))]
            rest = self.pick([schema.get("additionalProperties"), *schema.get("patternProperties", {}).values()])
            return {key: self.document(named.get(key, rest), root, depth - 1) for key in keys}
        if family == "array":
            items = schema.get("items", schema.get("contains"))
            first = items if isinstance(items, list) else schema.get("prefixItems", [])
            return [self.document(each, root, depth - 1) for each in [*first, *[items] * 3][: self.pick(range(5))]]
        return self.pick(NUMBERS if family == "number" else DATES if "format" in schema else STRINGS)
