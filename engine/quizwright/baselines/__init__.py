"""Every method but the default, behind the same three tasks. The engine imports this only when one is chosen."""

from quizwright.baselines.choice import OtherMethods

__all__ = ["OtherMethods"]
