"""Readers of other games' level files. Each gives the same `Level` as our own format does."""
