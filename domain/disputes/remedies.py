"""What a ruling can come to."""

from typing import Annotated, Literal

from domain.model import AsTyped, Model, Whole, added

Outcome = Literal["upheld", "rejected"]


class Remedy(Model):
    """The game counts for nobody, or is awarded to a side."""

    type: Annotated[Literal["annul", "award"], AsTyped]
    side: Whole | None = added(None, "Only for an award.")
