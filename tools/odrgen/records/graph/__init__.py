"""The graph of decision records: finding, checking and editing them."""
