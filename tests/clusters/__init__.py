"""Pazar on servers that an operator runs: TLS, failover, and backups."""
