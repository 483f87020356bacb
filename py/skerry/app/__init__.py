"""The Panel page. It runs on Pyodide, in a web worker."""
