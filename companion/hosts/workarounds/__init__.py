"""Code that reaches into Flet, Pyodide or Starlette. docs/workarounds.md lists each piece."""
