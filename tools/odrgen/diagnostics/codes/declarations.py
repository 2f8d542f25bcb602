from odrgen.diagnostics.codes import Code


class DeclarationCode(Code):
    """Declarations"""

    NAME = "declaration-name", "A declared name is not a letter followed by letters, digits, `_` and `-`."
    REPEATED = "declaration-repeated", "One record declares the same name twice."
    GRAPH = "declaration-graph", "A `turtle odr` block does not name the graph that it adds to."
