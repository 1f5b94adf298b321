"""The editor's tools, in the order of its tool bar."""

from mmv_arcade.ui.editor.tools.buildings import CityTool, PlantTool, SelectTool, UnitTool
from mmv_arcade.ui.editor.tools.land import FillTool, ResizeTool, TerrainBrush
from mmv_arcade.ui.editor.tools.tool import Tool
from mmv_arcade.ui.editor.tools.town import EraseTool, RoadTool, ZoneTool

TOOLS: tuple[type[Tool], ...] = (
    SelectTool,
    TerrainBrush,
    FillTool,
    ResizeTool,
    CityTool,
    PlantTool,
    UnitTool,
    RoadTool,
    ZoneTool,
    EraseTool,
)
