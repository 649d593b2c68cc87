"""What the tools ask of Gioco del 6. No rule is decided here."""
