"""What saves and packs share of the ZIP format."""

import io
import zipfile
import zlib
from collections.abc import Mapping

from mmv_arcade.engine.pausing import pause

BLOCK = 65_536  # bytes that are compressed at a time
DIRECTORY_ENTRY = b"PK\x01\x02"  # begins each entry in a ZIP file's central directory
# zipfile would unpack the other methods without regard to the size that was declared.
METHODS = zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED
ZIP_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    ValueError,
    OverflowError,
    RuntimeError,
    NotImplementedError,
)


def zipped(members: Mapping[str, bytes], comment: bytes = b"") -> bytes:
    """A ZIP file. It holds no dates, so it is reproducible."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in members.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o644 << 16
            entry.compress_type = zipfile.ZIP_DEFLATED
            with archive.open(entry, "w") as member:
                for first in range(0, len(content), BLOCK):
                    member.write(content[first : first + BLOCK])
                    pause()
        archive.comment = comment
    return buffer.getvalue()
