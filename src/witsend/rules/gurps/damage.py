"""The Damage Table (G8)."""

from witsend.core.dice import Dice, parse_dice

# Each row holds from its strength up to the next row's.
_THRUST_AND_SWING = {
    1: "1d-6 1d-5",   3: "1d-5 1d-4",   5: "1d-4 1d-3",   7: "1d-3 1d-2",     9: "1d-2 1d-1",
    10: "1d-2 1d",    11: "1d-1 1d+1",  12: "1d-1 1d+2",  13: "1d 2d-1",      14: "1d 2d",
    15: "1d+1 2d+1",  16: "1d+1 2d+2",  17: "1d+2 3d-1",  18: "1d+2 3d",      19: "2d-1 3d+1",
    20: "2d-1 3d+2",  21: "2d 4d-1",    22: "2d 4d",      23: "2d+1 4d+1",    24: "2d+1 4d+2",
    25: "2d+2 5d-1",  26: "2d+2 5d",    27: "3d-1 5d+1",  29: "3d 5d+2",      31: "3d+1 6d-1",
    33: "3d+2 6d",    35: "4d-1 6d+1",  37: "4d 6d+2",    39: "4d+1 7d-1",    45: "5d 7d+1",
    50: "5d+2 8d-1",  55: "6d 8d+1",    60: "7d-1 9d",    65: "7d+1 9d+2",    70: "8d 10d",
    75: "8d+2 10d+2", 80: "9d 11d",     85: "9d+2 11d+2", 90: "10d 12d",      95: "10d+2 12d+2",
    100: "11d 13d",
}  # fmt: skip


def thrust(strength: int) -> Dice:
    return _damage(strength, 0)


def swing(strength: int) -> Dice:
    return _damage(strength, 1)


def _damage(strength: int, column: int) -> Dice:
    row = _THRUST_AND_SWING[max(listed for listed in _THRUST_AND_SWING if listed <= strength)]
    dice = parse_dice(row.split()[column])
    return Dice(dice.count + max(0, strength - 100) // 10, add=dice.add)
