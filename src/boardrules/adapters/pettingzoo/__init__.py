"""Any encodable game as a PettingZoo AEC environment. It needs the `pettingzoo` extra."""

from boardrules.core._extras import needs_extra as _needs_extra

with _needs_extra("pettingzoo", package="pettingzoo", feature=__name__):
    from boardrules.adapters.pettingzoo._env import Env, env

__all__ = ["Env", "env"]
