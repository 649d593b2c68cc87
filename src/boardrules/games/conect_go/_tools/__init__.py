"""What the tools ask of the game. Each module loads when it is first used."""
