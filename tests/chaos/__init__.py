"""Buyers, faults and an independent checker. docs/reliability.md describes a run."""
