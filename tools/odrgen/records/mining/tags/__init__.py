"""Tags: the comments in code that point to records. This package writes and checks them."""
