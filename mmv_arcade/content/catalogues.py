"""Reading and checking gettext catalogues: the game's in `resources/locale`, and packs' in `locale`."""

from __future__ import annotations

import gettext
import os
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from string import Formatter
from typing import TYPE_CHECKING, NamedTuple

from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import BadFile, Diagnostic, quoted
from mmv_arcade.formats.paths import RESOURCES
from mmv_arcade.formats.text import read_text
from mmv_arcade.i18n.language import CONTEXT, ENGLISH, Language, Translation

if TYPE_CHECKING:
    from babel import Locale
    from babel.messages import Catalog, Message

FOLDER = "locale"
# Babel drops the first and last character of a string without looking at them.
PO_LINE = re.compile(r'((msgctxt|msgid|msgid_plural|msgstr(\[\d\])?) +)?"(?:[^"\\]|\\.)*+"|#.*|')


class Translations(NamedTuple):
    usable: dict[str, Translation]
    diagnostics: list[Diagnostic]  # of those that are left out


def catalogues_in(root: Path = RESOURCES) -> dict[str, Path]:
    """By language code. `zh-Hans.po` and `zh_hans.po` are both the code `zh_Hans`."""
    names = os.listdir(root / FOLDER) if os.path.isdir(root / FOLDER) else []  # noqa: PTH112, PTH208
    paths = (root / FOLDER / name for name in sorted(names) if name.lower().endswith(".po"))
    return {normal_code(path.stem): path for path in paths}


def normal_code(tag: str) -> str:
    """A language's code as gettext spells it, from a system's tag such as `pt-br` or `es_MX.UTF-8`."""
    first, *rest = re.split("[-_]", re.split("[.@]", tag.strip())[0])
    return "_".join([first.lower(), *(part.title() if len(part) == 4 else part.upper() for part in rest)])


def locale_of(code: str) -> Locale | None:
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(code)
    except (ValueError, UnknownLocaleError):
        return None


def best_match(wanted: str, codes: Iterable[str]) -> str | None:
    """The code that serves a reader of this one: its own, or else one of its language and script."""
    near = [code for code in codes if code.partition("_")[0] == wanted.partition("_")[0]]
    if wanted in near:
        return wanted
    return next((code for code in sorted(near, key=len) if _script(code) == _script(wanted)), None)


def _script(code: str) -> str | None:
    from babel.core import get_global

    parts, likely = code.split("_"), get_global("likely_subtags")
    full: str = likely.get(code) or likely.get(parts[0], "")
    return next((part for part in (*parts[1:], *full.split("_")) if len(part) == 4), None)


def load_language(wanted: Sequence[str], packs: Iterable[Path] = ()) -> Language:
    """The first of these languages that the game has. A text with a bad translation stays English."""
    own = catalogues_in()
    for tag in map(normal_code, wanted):
        if tag.partition("_")[0] == ENGLISH.code:
            break
        if (code := best_match(tag, own)) and (locale := locale_of(tag) or locale_of(code)):
            translations: dict[str, Translation] = {}
            for found in map(catalogues_in, packs):
                if match := best_match(code, found):
                    translations |= read_translations(found[match]).usable
            translations |= read_translations(own[code]).usable  # a pack cannot reword the game
            return Language(code, str(locale), translations)
    return ENGLISH


def read_translations(path: Path) -> Translations:
    """All but those that are empty or marked fuzzy."""
    try:
        catalogue = read_catalogue(path)
        plural = _plural_rule(path, catalogue)
    except BadFile as bad:
        return Translations({}, bad.diagnostics)
    found = Translations({}, [])
    for message in catalogue:
        english, forms = _forms(message.id), _forms(message.string or "")
        if not english[0] or message.fuzzy or not any(forms):
            continue
        if cause := _mistake(english, forms):
            found.diagnostics.append(Diagnostic(str(path), cause, message.lineno))
        else:
            found.usable[_key(message)] = Translation(forms, plural if message.pluralizable else lambda n: 0)
    return found


def _plural_rule(path: Path, catalogue: Catalog) -> Callable[[int], int]:
    try:
        rule, last = gettext.c2py(catalogue.plural_expr), catalogue.num_plurals - 1
    except ValueError as error:
        raise BadFile(Diagnostic(str(path), f"its header's Plural-Forms is wrong: {error}", 1)) from None

    def form(n: int) -> int:
        with suppress(ZeroDivisionError):
            return min(max(rule(n), 0), last)
        return last

    return form


def _key(message: Message) -> str:
    return (f"{message.context}{CONTEXT}" if message.context else "") + _forms(message.id)[0]


def read_catalogue(path: Path) -> Catalog:
    """Raises BadFile."""

    from babel.messages.pofile import PoFileError, read_po

    if not (locale := locale_of(normal_code(path.stem))):
        cause = "a catalogue is named by its language's code, as in es.po, pt_BR.po or zh_Hans.po"
        raise BadFile(Diagnostic(str(path), cause))
    lines = [line.strip() for line in read_text(path, limits.CATALOGUE_BYTES).split("\n")]
    for number, line in enumerate(lines, 1):
        if line.startswith('"') and re.search(r"nplurals *=(?! *[1-6] *;)", line):
            raise BadFile(Diagnostic(str(path), "nplurals, in the header, must be 1 to 6", number))
        if not PO_LINE.fullmatch(line):
            cause = 'this is neither a comment nor text in double quotes; write \\" for a quote inside'
            raise BadFile(Diagnostic(str(path), cause, number))
    try:
        catalogue = read_po(lines, locale, abort_invalid=True)
    except PoFileError as error:
        cause = "an entry needs a msgid and then a msgstr, or one msgstr[N] for each plural form"
        raise BadFile(Diagnostic(str(path), cause, error.lineno + 1)) from None
    except Exception as error:  # Babel lets through whatever a header's fields raise
        raise BadFile(Diagnostic(str(path), f"its header or a comment is damaged: {error}", 1)) from None
    return catalogue


def placeholders(text: str) -> set[str] | None:
    """The names in braces, or None if a brace is not part of a plain `{name}`."""
    try:
        fields = [field for _, *field in Formatter().parse(text) if field[0] is not None]
    except ValueError:
        return None
    is_plain = all(name and name.isidentifier() and not (spec or turn) for name, spec, turn in fields)
    return {name for name, *_ in fields if name} if is_plain else None


def _mistake(english: Sequence[str], forms: Sequence[str]) -> str | None:
    needed, of = placeholders(english[0]), f"the translation of {quoted(english[0])}"
    if not all(forms):
        return f"{of} lacks one of its {len(forms)} plural forms"
    if needed is None:  # a level's text, which is never filled in
        return None
    needed |= placeholders(english[-1]) or set()
    free = {"n"} if len(english) > 1 else set()
    for found in map(placeholders, forms):
        if found is None:
            return f"{of} has a brace that is not part of a placeholder such as {{name}}"
        if extra := found - needed - free:
            return f"{of} has {{{min(extra)}}}, which the English does not"
        if missing := needed - found - free:
            return f"{of} lacks {{{min(missing)}}}"
    return None


def _forms(text: str | Sequence[str]) -> Sequence[str]:
    return (text,) if isinstance(text, str) else text
