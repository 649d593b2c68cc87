"""What the tools ask of Tortuga. No rule is decided here."""
