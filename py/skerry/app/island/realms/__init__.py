"""The Island tab's Realms view. It is imported when that is first chosen."""
