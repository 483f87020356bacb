"""Replace a folder with the built site. build.py runs this for dist/site."""

import os
import shutil
import sys
from pathlib import Path

from skerry.bundle import cached_site
from skerry.errors import SkerryError

if __name__ == "__main__":
    folder = Path(sys.argv[1])
    print("Building the site. The first time takes a minute or two.", flush=True)
    try:
        site = cached_site(os.environ.get("SKERRY_PUBLIC_URL"))
        if folder.exists():
            shutil.rmtree(folder)
        shutil.copytree(site, folder)
    except (SkerryError, OSError) as error:
        sys.exit(f"build.py: {error}")
    print(f"Wrote {folder}")
