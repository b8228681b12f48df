"""Positions that tests of several layers use."""

MOST_MOVES = (
    "fen hand1 Ab,6b,5b,5r,4b,4r,3b hand2 ?,? shrine1 Jb shrine2 7r field1 Ar,Kb,Qb,Jb"
    " field2 Ar,Kr,Qr,Jr grave Ab moves draw +3r pass draw +2b"
)
