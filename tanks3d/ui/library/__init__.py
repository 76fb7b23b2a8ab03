"""The screens for finding, importing and choosing levels."""
