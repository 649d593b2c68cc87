"""Property tests are seeded and quick, unless HYPOTHESIS_PROFILE=long asks for a thorough run."""

import os

from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

# Hypothesis mixes into its draws the constants of whichever of our modules are loaded. A seed would
# then give other examples after an unrelated edit, or when the tests run in another order.
providers._get_local_constants = providers.Constants

_UNTIMED = {"deadline": None, "database": None, "suppress_health_check": [HealthCheck.too_slow]}
settings.register_profile("quick", derandomize=True, max_examples=60, **_UNTIMED)
settings.register_profile("long", derandomize=False, max_examples=2000, **_UNTIMED)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))
