"""Code that reaches into Flet, Pyodide or Starlette. docs/reference/workarounds.md lists each piece."""
