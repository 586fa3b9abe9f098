"""Anything made of rows and columns: CSV, workbooks, and JSON or XML once it is flattened."""
