"""The interface's colours and text sizes. They do not change with the time of day."""

from mmv_arcade.ui.toolkit.colour import Colour, colour

PANEL = colour("#FFFBF2")
WELL = colour("#F3EDDF")
TRACK = colour("#E9E2D2")
MEADOW = colour("#D5EBB8")
SHADOW = colour("#101E36", 0.28)
OVERLAY = colour("#101E36", 0.45)

INK = colour("#2B3A55")
FAINT = colour("#68748E")
GOOD = colour("#238A49")
BAD = colour("#D23F31")

GREEN = colour("#34A85B")
RED = colour("#E5503F")
BLUE = colour("#3499D8")
ORANGE = colour("#F58A22")
AMBER = colour("#F5A623")
YELLOW = colour("#FFCF4A")
TEAL = colour("#35B3A2")
PURPLE = colour("#8468D9")
SLATE = colour("#596175")

RADIUS = 16
MARGIN = 16

SMALL = 13
BODY = 14
HEADING = 18
LARGE = 22
TITLE = 26


def gain_colour(dollars: int) -> Colour:
    return GOOD if dollars > 0 else BAD if dollars < 0 else FAINT
