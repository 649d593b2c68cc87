"""Property tests are seeded and quick, unless HYPOTHESIS_PROFILE=long asks for a thorough run."""

import os

from hypothesis import HealthCheck, settings

_UNTIMED = {"deadline": None, "database": None, "suppress_health_check": [HealthCheck.too_slow]}
settings.register_profile("quick", derandomize=True, max_examples=60, **_UNTIMED)
settings.register_profile("long", derandomize=False, max_examples=2000, **_UNTIMED)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))
