"""Benchmarks: `python -m benchmarks [NAME ...]`.

A benchmark is a module in this folder whose function `rows()` yields a `Row` for each figure.
Modules whose names start with an underscore are shared parts.
"""
