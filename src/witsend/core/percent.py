"""Chances in words."""


def percent(chance: float) -> str:
    """Never rounds the possible to 0% or the uncertain to 100%."""
    if chance <= 0 or chance >= 1 - 1e-8:
        return "100%" if chance > 0 else "0%"
    return "<0.1%" if chance < 0.001 else ">99.9%" if chance > 0.999 else f"{chance:.1%}"
