"""`[class.Name]`."""

from pydantic import Field

from odrgen.inputs.checking import Text, Texts
from odrgen.inputs.declarations.values import TermDeclaration


class ClassDeclaration(TermDeclaration):
    """A class."""

    disjoint_with: Texts = Field((), description="The classes that share no member with this one.")
    key: Texts = Field((), description="The properties that together identify a member.")
    ufo: Text | None = Field(None, description="The class's UFO category, such as Kind or Role.")
    identity: Text | None = Field(None, description="What makes a member the same one through change.")
