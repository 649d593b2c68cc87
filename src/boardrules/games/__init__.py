"""The games: `six`, `tortuga` and `conect_go`. Each loads only when it is imported."""

# Each game's name in records, and where its rules class is found. Any further path is one that
# saved records may hold, so none is ever removed. Records read this, and need no package metadata.
_SHIPPED = {
    "six": ("six:Rules", "six._rules:Rules"),
    "six-match": ("six:Match", "six._match:Match"),
    "tortuga": ("tortuga:Rules", "tortuga._rules:Rules"),
    "conect-go": ("conect_go:Rules", "conect_go._rules:Rules"),
    "conect-go-combat": ("conect_go:Combat", "conect_go._encounters._combat:Combat"),
    "conect-go-challenge": ("conect_go:Challenge", "conect_go._encounters._challenge:Challenge"),
}
