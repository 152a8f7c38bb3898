"""The `paper` Critic's scored examples, written over FRANK's error typology."""

from c3e.settings import Calibration

EXAMPLES = (
    Calibration(
        source="The ferry will run hourly from June, the port said.",
        summary="Hourly ferries start in June.",
        factuality=5,
        explanation="no error.",
    ),
    Calibration(
        source="The library reopened on Monday. It has 40 new desks.",
        summary="The library reopened on Friday with 40 new desks.",
        factuality=4,
        explanation='"Friday" is a circumstance error.',
    ),
    Calibration(
        source="Ortiz beat Hale in the final. Rain had delayed play.",
        summary="Hale won the final because of the rain.",
        factuality=2,
        explanation='"Hale" is an entity error and "because of" a link error.',
    ),
    Calibration(
        source="The council rejected the new car park.",
        summary="The council approved a car park costing two million.",
        factuality=1,
        explanation='"approved" is a predicate error and "costing two million" is out_of_article.',
    ),
)
