from odrgen.diagnostics.codes import Code


class MiningCode(Code):
    """Mining history"""

    SHALLOW = "mine-shallow", "A shallow clone lacks the history to mine."
    MODULE = "mine-module", "The module is not a folder that the repository has or had."
    LIMITED = "mine-limited", "The history is long and no scope was given, so only its end was mined."
    LARGE_CLUSTER = "mine-large-cluster", "One candidate holds over a quarter of the history."
