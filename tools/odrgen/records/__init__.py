"""Decision records: reading, linking and editing them, holding code to them, and mining them from history."""
