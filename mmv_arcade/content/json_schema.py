"""The JSON Schema of levels and boards, with which text editors complete and explain their keys."""

import json
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from mmv_arcade.content.board_schema import BoardFile
from mmv_arcade.content.level_schema import LevelFile
from mmv_arcade.formats.schema import Schema

MODELS: dict[str, type[Schema]] = {"level": LevelFile, "board": BoardFile}


class _ForToml(GenerateJsonSchema):
    """A schema generator without nulls, since TOML has none: an unwanted key is left out."""

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        described = super().default_schema(schema)
        return {key: value for key, value in described.items() if (key, value) != ("default", None)}

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def sort(self, value: JsonSchemaValue, parent_key: str | None = None) -> JsonSchemaValue:
        return value


def json_schema(what: str) -> str:
    schema = MODELS[what].model_json_schema(schema_generator=_ForToml)
    heading = {"$schema": _ForToml.schema_dialect, "title": f"A Makers Valley {what}"}
    return json.dumps({**heading, **schema, **heading}, indent=2) + "\n"
