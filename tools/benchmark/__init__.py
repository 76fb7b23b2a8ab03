"""Every figure in docs/performance.md."""
