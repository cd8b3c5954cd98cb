"""Archives in memory."""

import hashlib
import io
import re
import tarfile
import zipfile

Contents = dict[str, bytes]  # of files, by path


def tar(files: Contents) -> bytes:
    """In the plain form that `python.js` reads. The same files give the same bytes."""
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name in sorted(files):
            entry = tarfile.TarInfo(name)
            entry.size = len(files[name])
            archive.addfile(entry, io.BytesIO(files[name]))
    return content.getvalue()


def unzipped(content: bytes, pattern: str = ".*") -> Contents:
    with zipfile.ZipFile(io.BytesIO(content)) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist() if re.fullmatch(pattern, name)}


def digest(content: bytes) -> str:
    """Short enough for a file's name."""
    return hashlib.sha256(content).hexdigest()[:16]
