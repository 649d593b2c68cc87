"""The games: `six`, `tortuga` and `conect_go`. Each loads only when it is imported."""
