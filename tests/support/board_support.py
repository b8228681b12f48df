"""Boards from text."""

from shrine_ai import Rules
from shrine_ai._board.board import Board
from shrine_ai._board.scoresheet import Scoresheet
from shrine_ai._game.typed_position import TypedPosition

TABLE = "hand1 Ah,Kd,9s,5c,4s hand2 5 shrine1 ?,?,?,?,6s shrine2 ?,?,?,?,9d"


def board_of(text, rules=None):
    return Board.read(TypedPosition.read(text), rules or Rules())


def entering(sheet, *entries):
    for entry in entries:
        sheet = sheet.entered(entry)
    return sheet


def after(board, *entries):
    return entering(Scoresheet(board), *entries).board
