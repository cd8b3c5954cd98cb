"""A ruleset as the ending of a link to an app: a zip, compressed as a whole, in Base64."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping

from dsl import limits
from dsl.diagnostics import RulesError
from dsl.files.bundle import zipped_files
from dsl.files.folders import Files
from dsl.text.i18n import _
from interpreter.runtime.errors import InputError


def ending(files: Mapping[str, bytes], name: str) -> str:
    from zipfile import ZIP_STORED  # which is slow to import, for an app that opens no link

    from dsl.files import archive

    packed = zlib.compress(archive.pack(files, name, ZIP_STORED), 9)
    return "#/link/" + urlsafe_b64encode(packed).decode().rstrip("=")


def unpack(packed: str) -> Files:
    """Their root has the ruleset's name. Raises InputError."""
    stream = zlib.decompressobj()
    try:
        content = stream.decompress(urlsafe_b64decode(packed + "=="), limits.ZIP_BYTES + 1)
        is_too_large = len(content) > limits.ZIP_BYTES
        if stream.eof and not is_too_large:
            return zipped_files(content, "link")
    except (ValueError, zlib.error):
        is_too_large = False
    except RulesError as error:
        is_too_large = error.diagnostics[0].code == "limit"
    if is_too_large:
        raise InputError(_("The ruleset in this link is too large to open."))
    raise InputError(_("This link is cut short or damaged. Ask for it again, or for the ruleset as a file."))
