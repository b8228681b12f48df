"""Which build an engine is, so that two are never counted as one."""
