"""The namespaces that odrgen writes and reads, each with the terms that the code names.

A misspelt term is an error for mypy and at run time. To use a new term, add it to its vocabulary's class.
"""

from odrgen.rdf.terms import Term

_TERM: Term = "placeholder, replaced in each instance by the term of that name"


class Namespace:
    """An IRI prefix and its terms.

    `SH.path` is a listed term, and a Python keyword takes a final underscore, as in `SH.in_`. `SH[name]` builds an
    unchecked term from a computed name. `SH.iri` is the prefix itself.
    """

    def __init__(self, iri: str) -> None:
        self.iri = iri
        for name, value in vars(type(self)).items():
            if value is _TERM:
                setattr(self, name, self[name.removesuffix("_")])

    def __getitem__(self, name: str) -> Term:
        return f"<{self.iri}{name}>"

    def __contains__(self, term: Term) -> bool:
        return term.startswith(f"<{self.iri}")


class _Rdf(Namespace):
    HTML = JSON = List = Property = first = langString = nil = rest = type = value = _TERM


class _Rdfs(Namespace):
    Class = Datatype = Literal = Resource = _TERM
    comment = domain = isDefinedBy = label = range = seeAlso = subClassOf = subPropertyOf = _TERM


class _Xsd(Namespace):
    anyURI = boolean = date = dateTime = decimal = double = integer = string = time = _TERM


class _Owl(Namespace):
    AnnotationProperty = Class = DatatypeProperty = NamedIndividual = ObjectProperty = Ontology = _TERM
    deprecated = disjointWith = equivalentClass = equivalentProperty = hasKey = imports = inverseOf = oneOf = _TERM
    FunctionalProperty = InverseFunctionalProperty = SymmetricProperty = TransitiveProperty = _TERM
    unionOf = versionIRI = versionInfo = _TERM
    DeprecatedClass = annotatedProperty = annotatedSource = annotatedTarget = differentFrom = priorVersion = _TERM
    sameAs = _TERM
    complementOf = disjointUnionOf = intersectionOf = propertyChainAxiom = onClass = _TERM
    # Restrictions.
    Restriction = _TERM
    onProperty = allValuesFrom = someValuesFrom = hasValue = cardinality = minCardinality = maxCardinality = _TERM
    qualifiedCardinality = minQualifiedCardinality = maxQualifiedCardinality = _TERM


class _Shacl(Namespace):
    # Shapes and their targets.
    NodeShape = PropertyShape = PropertyGroup = deactivated = severity = message = name = order = group = _TERM
    description = _TERM
    shapesGraph = entailment = target = targetClass = targetNode = targetObjectsOf = targetSubjectsOf = _TERM
    # Paths.
    path = alternativePath = inversePath = oneOrMorePath = zeroOrMorePath = zeroOrOnePath = _TERM
    # The parameters of SHACL Core.
    class_ = datatype = nodeKind = minCount = maxCount = minExclusive = minInclusive = maxExclusive = _TERM
    maxInclusive = minLength = maxLength = pattern = flags = languageIn = uniqueLang = equals = disjoint = _TERM
    lessThan = lessThanOrEquals = not_ = and_ = or_ = xone = node = property = closed = ignoredProperties = _TERM
    hasValue = in_ = qualifiedValueShape = qualifiedMinCount = qualifiedMaxCount = qualifiedValueShapesDisjoint = _TERM
    # Node kinds, severities and constraint components.
    BlankNodeOrIRI = Literal = Info = Warning = Violation = ConstraintComponent = DatatypeConstraintComponent = _TERM
    InConstraintComponent = NodeConstraintComponent = NodeKindConstraintComponent = OrConstraintComponent = _TERM
    NotConstraintComponent = PatternConstraintComponent = XoneConstraintComponent = _TERM
    # SHACL-SPARQL and the advanced features.
    SPARQLConstraint = SPARQLFunction = SPARQLRule = SPARQLTargetType = sparql = ask = construct = select = _TERM
    prefixes = declare = prefix = namespace = parameter = returnType = rule = expression = _TERM
    # Validation reports.
    ValidationReport = ValidationResult = conforms = result = detail = focusNode = value = resultPath = _TERM
    resultMessage = resultSeverity = sourceConstraint = sourceConstraintComponent = sourceShape = _TERM


class _Skos(Namespace):
    Collection = Concept = ConceptScheme = OrderedCollection = inScheme = hasTopConcept = topConceptOf = member = _TERM
    memberList = _TERM
    prefLabel = altLabel = hiddenLabel = notation = definition = example = note = changeNote = scopeNote = _TERM
    semanticRelation = broader = broaderTransitive = narrower = narrowerTransitive = related = _TERM
    mappingRelation = broadMatch = closeMatch = exactMatch = narrowMatch = relatedMatch = _TERM


class _DublinCore(Namespace):
    creator = date = description = hasPart = identifier = isPartOf = isReplacedBy = issued = license = modified = _TERM
    contributor = publisher = references = relation = replaces = requires = source = subject = title = type = _TERM


class _Prov(Namespace):
    Agent = Entity = wasAttributedTo = wasDerivedFrom = wasRevisionOf = _TERM


class _SchemaOrg(Namespace):
    domainIncludes = rangeIncludes = _TERM


class _Vann(Namespace):
    preferredNamespacePrefix = preferredNamespaceUri = _TERM


class _Dash(Namespace):
    editor = BooleanSelectEditor = DatePickerEditor = DateTimePickerEditor = DetailsEditor = EnumSelectEditor = _TERM
    TextAreaEditor = TextFieldEditor = _TERM
    viewer = DetailsViewer = HyperlinkViewer = LiteralViewer = _TERM


class _Dpv(Namespace):
    hasLegalBasis = hasPersonalData = _TERM


class _Odr(Namespace):
    # Decision records.
    CompetencyQuestion = Record = Section = amendedBy = amends = asks = dateText = declares = follows = _TERM
    implements = kind = level = module = number = query = register = role = status = statusText = text = _TERM
    partlySupersededBy = partlySupersedes = unresolvedLink = _TERM
    # What records know.
    Option = badConsequence = chosenOption = con = consideredOption = consulted = driver = goodConsequence = _TERM
    governs = informed = pro = reconstructed = rejectedOption = _TERM
    # Ontologies and profiles.
    ValidationContext = boundedContext = form = formVersion = generatorVersion = replaces = replacesTargetsOf = _TERM
    steward = validationContext = valueScheme = _TERM


class _AdviceTerms(Namespace):
    aiHint = atPath = column = formHint = inProfile = name = source = _TERM


class _JsonFacts(Namespace):
    # Shapes.
    Array = Boolean = Container = Integer = Null = Number = Object = String = NotArray = NotNumber = NotObject = _TERM
    NotString = FinalNewline = HasLength = HasNoLength = HasNoRepeats = IsNoScalar = _TERM
    # Properties.
    element = entry = index = item = key = length = name = null = repeats = scalar = size = text = value = _TERM
    # On a shape: the pattern, as its author wrote it, that `sh:pattern` and `sh:not` stand for.
    pattern = _TERM


RDF = _Rdf("http://www.w3.org/1999/02/22-rdf-syntax-ns#")
RDFS = _Rdfs("http://www.w3.org/2000/01/rdf-schema#")
XSD = _Xsd("http://www.w3.org/2001/XMLSchema#")
OWL = _Owl("http://www.w3.org/2002/07/owl#")
SH = _Shacl("http://www.w3.org/ns/shacl#")
SKOS = _Skos("http://www.w3.org/2004/02/skos/core#")
DCT = _DublinCore("http://purl.org/dc/terms/")
PROV = _Prov("http://www.w3.org/ns/prov#")
SCHEMA = _SchemaOrg("https://schema.org/")
VANN = _Vann("http://purl.org/vocab/vann/")
DASH = _Dash("http://datashapes.org/dash#")
DPV = _Dpv("https://w3id.org/dpv#")
PD = Namespace("https://w3id.org/dpv/pd#")

# odrgen's own vocabularies are URNs, since there is nothing to fetch.
ODR = _Odr("urn:odrgen:record:")
"""Decision records, their links and what they declare."""
ADVICE = _AdviceTerms("urn:odrgen:advice:")
"""Advisory annotations, which never belong among shapes or classes."""
JSON = _JsonFacts("urn:odrgen:json:")
"""Facts about a JSON document that plain triples would lose."""
JSON_VALUE = Namespace("urn:odrgen:json-value:")
"""One property for each JSON key, whose object is that key's whole value."""

PREFIXES = {
    "rdf": RDF.iri,
    "rdfs": RDFS.iri,
    "xsd": XSD.iri,
    "owl": OWL.iri,
    "sh": SH.iri,
    "skos": SKOS.iri,
    "dct": DCT.iri,
    "prov": PROV.iri,
    "vann": VANN.iri,
    "dash": DASH.iri,
    "dpv": DPV.iri,
    "pd": PD.iri,
    "odr": ODR.iri,
    "advice": ADVICE.iri,
    "json": JSON.iri,
    "json-value": JSON_VALUE.iri,
}

WELL_KNOWN_PREFIXES = {
    "adms": "http://www.w3.org/ns/adms#",
    "dc": "http://purl.org/dc/elements/1.1/",
    "dcat": "http://www.w3.org/ns/dcat#",
    "dcterms": DCT.iri,
    "foaf": "http://xmlns.com/foaf/0.1/",
    "geo": "http://www.opengis.net/ont/geosparql#",
    "odrl": "http://www.w3.org/ns/odrl/2/",
    "org": "http://www.w3.org/ns/org#",
    "schema": SCHEMA.iri,
    "sosa": "http://www.w3.org/ns/sosa/",
    "time": "http://www.w3.org/2006/time#",
    "vcard": "http://www.w3.org/2006/vcard/ns#",
}
"""Prefixes that need no declaring. Unlike `PREFIXES`, a project may give one another namespace."""

TARGETS = frozenset({SH.targetClass, SH.targetNode, SH.targetSubjectsOf, SH.targetObjectsOf, SH.target})
"""The predicates that give a shape its focus nodes."""

_ADVISORY = frozenset({SKOS.example, DPV.hasPersonalData, DPV.hasLegalBasis})


def is_advisory(predicate: Term) -> bool:
    """Return whether the predicate belongs in an annotations graph, and never among shapes or classes."""
    return predicate in ADVICE or predicate in _ADVISORY
