"""Plans: what is written beforehand, its files, and the rolls for the rest (rules 6 to 8)."""
