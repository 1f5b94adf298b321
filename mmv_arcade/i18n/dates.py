"""Dates as the language writes them. They are apart, since the simulation may not import `datetime`."""

from datetime import datetime

from mmv_arcade.i18n.language import current


def date_and_time(moment: datetime) -> str:
    if locale := current().locale:
        from babel.dates import format_datetime

        return format_datetime(moment, "short", locale=locale)
    return f"{moment:%Y-%m-%d %H:%M}"
