"""What a kit adds when a shell flies or a hit lands. `shells.py` and `damage.py` call these."""
