"""`python -m skerry`, for when the `skerry` script is not on the path."""

from skerry.cli import main

if __name__ == "__main__":
    main()
