"""The Island tab's 3D view. It is downloaded when that is first chosen."""
