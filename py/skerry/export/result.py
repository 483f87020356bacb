"""What every format returns."""

import io
import zipfile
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
