"""What `tanks3d bench` plays and measures."""
