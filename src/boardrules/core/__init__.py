"""The protocol and what games share. Private: `boardrules` exports the public names."""
