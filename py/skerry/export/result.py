"""What every format returns."""

import io
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Export:
    """Files by name, the main one first, and the lines to tell the user about them."""

    files: dict[str, bytes] = field(repr=False)
    notes: list[str] = field(default_factory=list)

    def zipped(self) -> bytes:
        """All the files as one zip archive."""
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w", compresslevel=1) as archive:
            for name, data in self.files.items():
                packed_already = name.endswith(".png")
                method = zipfile.ZIP_STORED if packed_already else zipfile.ZIP_DEFLATED
                archive.writestr(name, data, method)
        return file.getvalue()


def zipped_folder(folder: str, files: Mapping[str, bytes | memoryview]) -> bytes:
    """For a format whose one file is a zip."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for path, data in files.items():
            # An entry made by hand has no date, so the same world gives the same bytes.
            entry = zipfile.ZipInfo(f"{folder}/{path}")
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED, compresslevel=2)
    return file.getvalue()
