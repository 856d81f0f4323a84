"""For each game, `holds(position, move, claim)`: whether the rules bear a claim out.

`move` is the one that the claim is about. None means that the claim is only an opinion.
"""
