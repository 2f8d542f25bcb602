"""Diagnostic codes for the MCP server, the site and the `doc` commands."""

from odrgen.base.codes import Code


class McpCode(Code):
    """The MCP server"""

    NOT_INSTALLED = "mcp-not-installed", "The server needs the `mcp` extra, which is absent or too old."
    OUTSIDE = "mcp-outside", "A path lies outside the repository and the configured roots."
    READ_ONLY = "mcp-read-only", "An edit would write outside the server's own root and repository."
    ARGUMENTS = "mcp-arguments", "A tool's arguments do not fit together."
    CUT_SHORT = "mcp-query-cut-short", "A query ran out of time or memory."
    CURSOR = "mcp-cursor", "A cursor is mistyped, or its answer is no longer kept."


class SiteCode(Code):
    """The site"""

    MISPLACED = "site-misplaced", "The site would go into the ontology's folder, or among the releases or records."
    IN_THE_WAY = "site-foreign-file", "A page would replace a file that `site` did not write."
    IMAGE = "site-image", "A record's image is left out: it is missing, outside the repository or no picture."
    NO_MERMAID = "site-mermaid-not-installed", "Mermaid diagrams are shown as source, for lack of the `mermaid` extra."
    MERMAID = "site-mermaid", "A Mermaid diagram cannot be drawn, and is shown as source."
    NO_FOLDER = "site-iri-without-folder", "No folder can have an IRI's name, so not every host can answer for it."


class ArticleCode(Code):
    """Articles and the document pipeline"""

    SCHEMA = "article-schema", "A part of an article does not fit the published JSON Schema."
    EMPTY = "article-empty", "An article has no content besides its title."
    TYPE = "article-type-unknown", "The metadata names an article type that odrgen does not know."
    SECTION = "article-section-missing", "An article lacks a section that its type needs."
    TOO_DEEP = "article-too-deep", "Content is nested past the limit, and is kept as unknown."
    NO_FILES = "pipe-no-files", "The paths and filters select no document."
    COLLISION = "pipe-collision", "Two results would be written to one place."
    INSIDE_INPUT = "pipe-output-inside-input", "The output folder lies inside an input folder."
    FOREIGN = "pipe-foreign-file", "A result would replace a file that `doc pipe` did not write."
