"""The editor's tools, in the order of its rail."""

from mmv_arcade.ui.editor.tools.buildings import Cities, Plants, Select, Units
from mmv_arcade.ui.editor.tools.land import Fill, Resize, TerrainBrush
from mmv_arcade.ui.editor.tools.tool import Tool
from mmv_arcade.ui.editor.tools.town import Erase, Roads, Zones

TOOLS: tuple[type[Tool], ...] = (
    Select,
    TerrainBrush,
    Fill,
    Resize,
    Cities,
    Plants,
    Units,
    Roads,
    Zones,
    Erase,
)
