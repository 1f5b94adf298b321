"""Cuts the game's Chinese font from Noto Sans CJK: `python -m tools.bake_font NotoSansCJK-Bold.ttc`.

That file is in Debian's fonts-noto-cjk. The subset has no ASCII, which stays in the game's own font.
"""

import sys

import uharfbuzz as hb

from mmv_arcade.formats.paths import RESOURCES

FAMILY = "Noto Sans CJK SC"
PUNCTUATION = (*range(0x3000, 0x3040), *range(0xFF01, 0xFF61))


def gb2312() -> set[int]:
    pairs = (bytes((row, cell)) for row in range(0xA1, 0xF8) for cell in range(0xA1, 0xFF))
    return {ord(letter) for pair in pairs for letter in pair.decode("gb2312", "ignore")}


def main(source: str) -> None:
    blob = hb.Blob.from_file_path(source)
    faces = (hb.Face(blob, index) for index in range(hb.Face(blob).count))
    face = next(face for face in faces if face.get_name(hb.OTNameIdPredefined.FONT_FAMILY) == FAMILY)
    wanted = hb.SubsetInput()
    wanted.unicode_set.update(gb2312() | set(PUNCTUATION))
    wanted.layout_feature_tag_set.clear()  # no vertical or regional forms
    wanted.name_id_set.update(range(15))  # with the copyright and the licence
    wanted.flags = hb.SubsetFlags.NO_HINTING
    (RESOURCES / "fonts" / "NotoSansSC-Bold-GB2312.otf").write_bytes(hb.subset(face, wanted).blob.data)


if __name__ == "__main__":
    main(*sys.argv[1:])
