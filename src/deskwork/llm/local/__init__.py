"""The local judge: a small entailment model that runs on the CPU and needs no key."""
