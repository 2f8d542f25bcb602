"""Draws Mermaid diagrams as SVG with merman, which the `mermaid` extra installs. It uses no clock, font or network."""

import json
import re

_FONTS = 'Arial, Helvetica, "Liberation Sans", sans-serif'
# The layout guesses the width of each text. This scales whatever font the reader has to that guess.
_FITTED_TEXT = "* { font-size-adjust: ch-width 0.52; } foreignObject { overflow: visible; }"
_SOLID_LABELS = ".edgeLabel p, .edgeLabel span { background-color: white; }"
_OPTIONS = json.dumps(
    {
        "site_config": {
            "theme": "neutral",
            "look": "classic",
            "flowchart": {"wrappingWidth": 200},
            "fontFamily": _FONTS,
            "themeVariables": {"fontFamily": _FONTS},
            "themeCSS": f"{_FITTED_TEXT} {_SOLID_LABELS}",
        }
    }
)
_WIDTH = re.compile(r'<svg [^>]*?viewBox="\S+ \S+ ([0-9]+)')
_USUAL_WIDTH = 700


class DrawingError(Exception):
    """The renderer's reason for refusing a diagram."""


def drawn(source: str) -> tuple[str, int]:
    """Return a diagram as SVG, and its width in pixels. Raise ImportError if the renderer is not installed."""
    import merman

    try:
        svg: str = merman.Merman().render_svg(source, _OPTIONS)
    except Exception as error:  # A panic in its native code is no MermanError.
        raise DrawingError(getattr(error, "message", error)) from None
    width = _WIDTH.match(svg)
    return svg, int(width[1]) if width else _USUAL_WIDTH
