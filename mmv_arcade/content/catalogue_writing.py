"""Making a gettext catalogue, or bringing one up to date with the English texts."""

import io
import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from babel.messages import Catalog
from babel.messages.pofile import write_po

from mmv_arcade.content.catalogues import normal_code, read_catalogue


class SourceText(NamedTuple):
    """An English text, and where it is found."""

    text: str
    place: str
    plural: str = ""
    context: str = ""
    comment: str = ""


def updated(path: Path, sources: Iterable[SourceText], project: str) -> bytes:
    """The catalogue with an entry for each text. Translations of others become comments. Raises BadFile."""
    if os.path.lexists(path):
        catalogue = read_catalogue(path)
    else:
        catalogue = Catalog(normal_code(path.stem), header_comment="", project=project, fuzzy=False)
        catalogue.version = catalogue.msgid_bugs_address = catalogue.last_translator = "-"
        catalogue.language_team, catalogue.revision_date = "-", catalogue.creation_date
    template = Catalog()
    for text, place, plural, context, comment in sources:
        template.add(
            (text, plural) if plural else text,
            locations=[(place, 0)],
            auto_comments=[comment] if comment else [],
            context=context or None,
        )
    retired = dict(catalogue.obsolete)
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    catalogue.charset = "utf-8"
    catalogue.obsolete = {
        key: old for key, old in (retired | catalogue.obsolete).items() if any(old.string or "")
    }
    for message in catalogue:
        message.flags.discard("python-format")  # Babel takes "5% of" for a placeholder
    output = io.BytesIO()
    write_po(output, catalogue, width=110, include_lineno=False)
    return output.getvalue()
