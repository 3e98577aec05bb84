"""Which version of an agent made a run, so that two versions are never mixed in one."""
