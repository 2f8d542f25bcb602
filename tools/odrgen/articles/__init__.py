"""The `doc` commands: stages 3 to 5 of the document layer, which classify, validate and assess a document.

Stages 1 and 2, parsing and enrichment, are in `odrgen.text.markup`.
"""
