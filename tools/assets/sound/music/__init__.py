"""Our music: a file for each piece, the notation that they are in, and what plays them."""
