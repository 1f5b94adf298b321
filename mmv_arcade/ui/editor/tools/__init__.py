"""The editor's tools, in the order of its tool bar. It shows those that apply to the level."""

from mmv_arcade.ui.editor.tools.buildings import CityTool, GridCityTool, PlantTool, SelectTool, UnitTool
from mmv_arcade.ui.editor.tools.erase import EraseTool
from mmv_arcade.ui.editor.tools.land import FillTool, ResizeTool, TerrainBrush
from mmv_arcade.ui.editor.tools.lines import LineTool
from mmv_arcade.ui.editor.tools.tool import Tool
from mmv_arcade.ui.editor.tools.town import RoadTool, ZoneTool

TOOLS: tuple[type[Tool], ...] = (
    SelectTool,
    TerrainBrush,
    FillTool,
    ResizeTool,
    CityTool,
    GridCityTool,
    PlantTool,
    UnitTool,
    RoadTool,
    ZoneTool,
    LineTool,
    EraseTool,
)
