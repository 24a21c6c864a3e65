def furthest_apart(one, other):
    return max((abs(one.get(key, 0) - other.get(key, 0)) for key in {*one, *other}), default=0)
