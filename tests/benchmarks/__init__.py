"""Measurements, run on demand: `python -m tests.benchmarks [NAME ...]`."""
