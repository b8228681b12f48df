"""Games as Python values: `Game`, `Move`, `Table`, `Rules`, their notation and records."""
