"""The graph of decision records: finding, searching, navigating, checking and exporting them."""
