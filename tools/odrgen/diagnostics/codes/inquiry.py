from odrgen.diagnostics.codes import Code


class InquiryCode(Code):
    """Queries, explanations and competency questions"""

    FAILED = "query-failed", "A query can be read, but not evaluated."
    TOO_MANY_ROWS = "query-too-many-rows", "A query's answer is past the limit on rows."
    UNKNOWN_TERM = "explain-unknown-term", "The ontology has no term of that name, IRI or path."
    AMBIGUOUS_TERM = "explain-ambiguous-term", "A name or a path fits several terms."
    UNKNOWN_EXEMPLAR = "question-unknown-exemplar", "A competency question names no one exemplar of the project."
    MISFIT = "question-misfit", "A competency question expects an answer of a form that its query cannot give."
    OTHER_ANSWER = "question-other-answer", "A competency question's answer is not the one that its record expects."
