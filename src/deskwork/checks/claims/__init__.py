"""What a deliverable says, held to what the task knows to be true."""

from deskwork.checks.claims.checks import argues, states, truthful
from deskwork.checks.claims.claim import Claim
from deskwork.checks.claims.stage import claims
from deskwork.checks.claims.stance import Stance

__all__ = ["Claim", "Stance", "argues", "claims", "states", "truthful"]
