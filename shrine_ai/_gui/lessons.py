"""The first lesson: set positions, each of which asks a newcomer for one move."""

from collections.abc import Mapping
from dataclasses import dataclass

from shrine_ai import Game, Move, Words

WORDS = Words(1)


@dataclass(frozen=True)
class Lesson:
    title: str
    teaches: str
    task: str
    position: str  # the learner is player 1
    right: str  # how the spelling of each right move starts
    sequel: str  # the items that show what the right move does
    praise: str
    wrong: Mapping[str, str]  # by how a wrong move's spelling starts; the first that fits counts

    def game(self) -> Game:
        return Game.from_position(f"fen {self.position}")

    def attempt(self, text: str) -> tuple[Game | None, str]:
        """The game played on, or None after a wrong move; and what to tell the learner."""
        game, move = self.game(), Move.parse(text)
        game.play(move)
        if not str(move).startswith(tuple(self.right.split())):
            return None, next(
                why for start, why in self.wrong.items() if str(move).startswith(start)
            )
        for item in self.sequel.split():
            game.play(item)
        return game, self.praise


LESSONS = (
    Lesson(
        "Attack",
        "Each player guards a shrine, a pile of cards. Empty theirs and you win. Its top card falls"
        " to cards of the other colour that add up to it.",
        "Their top card is 9♥. Pick the cards in your hand that remove it.",
        "hand1 9r,7b,5b,3r hand2 ?,?,?,?,? shrine1 ?,?,?,?,6b shrine2 ?,?,?,?,9r moves draw +4b",
        "attack:5b,4b",
        "allow +Jb",
        "Black 5 and 4 make 9. One card is gone, and the next turns up. Every turn goes like this:"
        " draw a card, and play one action.",
        {
            "pass": "Passing keeps your cards, but their shrine stays whole. Look for black cards"
            " that add up to 9.",
            "": "That leaves their shrine whole. Look for black cards that add up to 9.",
        },
    ),
    Lesson(
        "What courts are worth",
        "In a sum a Jack is worth 11, a Queen 12 and a King 13. An Ace is worth 1.",
        "Their top card is K♥. Remove it.",
        "hand1 Jb,Tb,8r,6r hand2 ?,?,?,?,? shrine1 ?,?,?,?,6b shrine2 ?,?,?,Kr turn 3"
        " moves draw +2b",
        "attack",
        "allow +Ab",
        "The Jack's 11 and the 2 make the King's 13. Now an Ace has turned up.",
        {"": "That leaves the King standing. Look for black cards that add up to 13."},
    ),
    Lesson(
        "An Ace on top",
        "An Ace on top of a shrine does not fall to a sum. It falls to any pair: two cards of one"
        " rank, in any colours.",
        "Their top card is A♠. Remove it.",
        "hand1 Tb,8r,6r hand2 ?,?,?,?,? shrine1 ?,?,?,?,6b shrine2 ?,?,Ab turn 5 moves draw +Tr",
        "attack",
        "allow +7r",
        "Two tens are a pair, whatever their colours. Nor can a shrine be healed while an Ace is on"
        " top.",
        {"": "That leaves the Ace standing. Look for two cards of one rank."},
    ),
    Lesson(
        "Heal",
        "A damaged shrine can grow back to five cards. A heal takes a pair of your top card's rank,"
        " at least one of them in its colour.",
        "Your shrine is down to two cards, with 8♠ on top. Heal it.",
        "hand1 8b,6r,6r,2b hand2 ?,?,?,? shrine1 ?,8b shrine2 ?,?,?,Jb turn 9 moves draw +8r",
        "heal",
        "allow +Tr",
        "The deck's top card goes onto your shrine. Now they need black cards that add up to 10.",
        {"": "Your shrine stays at two cards. Look for a pair of eights."},
    ),
    Lesson(
        "Tokens",
        "A Jack, Queen or King can stand in your field as a token. It costs one more card of its"
        " colour. Each has a power, and each can block an attack.",
        "Make your King a token.",
        "hand1 Kr,9b,6b hand2 ?,?,?,? shrine1 ?,?,?,7r shrine2 ?,?,?,Jb turn 5 moves draw +3r",
        "token:Kr",
        "allow",
        "With a King, your attack may be one too high or too low. A Queen does that for a heal, and"
        " a Jack steals cards.",
        {"": "In your hand the King has no power. Pick it together with another red card."},
    ),
    Lesson(
        "Steal",
        "With a Jack token, your action may be a steal: you get a random card of their hand, and"
        " then discard any card. It is the strongest move of the game.",
        "You have a Jack, and could also attack their 9♥. Steal.",
        "hand1 8r,5b,4b hand2 ?,?,?,? shrine1 ?,?,?,7r shrine2 ?,?,?,9r field1 Jr turn 7"
        " moves draw +2r",
        "steal",
        "allow +Ab discard:2r",
        "You got their Ace for your 2♥. Steal every turn, and they never gather the cards to attack"
        " or defend. That is why both players fight for the Jacks.",
        {
            "attack": "That removes one card, but lets their hand grow. Steal first: a player"
            " without cards cannot defend the shrine later.",
            "": "A turn without a steal lets their hand grow. Choose Steal.",
        },
    ),
    Lesson(
        "Seven cards",
        "You may end a turn with seven cards at most. What you discard goes on top of the"
        " graveyard, where they can take it.",
        "You have passed with eight cards. Discard one that is of little use to them.",
        "hand1 Ar,Jb,9r,8r,6r,4r,3r hand2 ?,?,?,?,? shrine1 ?,?,?,7r shrine2 ?,?,?,9r turn 9"
        " moves draw +2r pass",
        "discard:9r discard:8r discard:6r discard:4r discard:3r discard:2r",
        "",
        "Seven are left, with your Ace and your Jack. When one card must go anyway, an attack with"
        " it costs nothing.",
        {"": "Aces and Jacks are the best cards, and they could take this one. Pick a number."},
    ),
    Lesson(
        "Block",
        "Before an action has its effect, the other player may reply. Giving up a token blocks an"
        " attack.",
        "They attack your last shrine card. Save it, and keep your hand.",
        "hand1 9b,6b,2r hand2 ?,?,? shrine1 7r shrine2 ?,?,Jb field1 Kr turn 20"
        " moves draw +? attack:4b,3b",
        "block",
        "",
        "The King is gone, but your shrine stands, and their cards are spent.",
        {
            "allow": "That is your last shrine card, so you would lose. Give up the token instead.",
            "": "That would stop it too, but it costs your whole hand. The token is cheaper.",
        },
    ),
    Lesson(
        "Dagger",
        "An Ace and one more card of its colour are a dagger. It removes a top card or a token,"
        " with no adding up, and no token can block it.",
        "Their last shrine card is K♠. Win the game.",
        "hand1 Ar,Tr,8b hand2 ? shrine1 ?,?,5b shrine2 Kb field2 Qb turn 21 moves draw +4r",
        "dagger:Ar/4r@shrine dagger:Ar/Tr@shrine",
        "allow",
        "Their shrine is empty, and their Queen could do nothing. You win.",
        {
            "dagger": "That removes the Queen, but the game goes on. Aim at the shrine.",
            "": "You can win right now. Pick the Ace together with another red card.",
        },
    ),
    Lesson(
        "Parry",
        "A dagger is stopped by a parry: an Ace of your own, and one more card of its colour.",
        "They throw a dagger at your shrine. Parry it.",
        "hand1 Ab,Tr,6b,2r hand2 ?,?,? shrine1 ?,5b shrine2 ?,?,9r field1 Jr turn 16"
        " moves draw +? dagger:Ar/7r@shrine",
        "parry",
        "",
        "Ace for Ace, and your shrine stands. An Ace is worth keeping for this.",
        {
            "allow": "You would lose 5♠, one of your last two shrine cards. Pick your Ace, and"
            " another black card.",
            "": "That would stop it too, but it costs all four cards. A parry costs two.",
        },
    ),
    Lesson(
        "Take",
        "Spent cards go to the graveyard. In place of drawing, you may take its top card. That is"
        " your whole turn: no action follows.",
        "An Ace lies on the graveyard. Get it before they do.",
        "hand1 9r,6b,3r hand2 ?,?,? shrine1 ?,?,8b shrine2 ?,Jr grave 4b,7r,Ar turn 17",
        "take",
        "allow",
        "Next turn you have a dagger, and they know it. Mind what your own moves leave on top.",
        {"": "A draw brings an unknown card, and leaves the Ace to them. Take it instead."},
    ),
    Lesson(
        "Fizzle",
        "When all else fails, giving up a whole hand of three or more cards stops any action. They"
        " may counter at the same price, and then it goes ahead.",
        "You have no token and no Ace, and this is your last shrine card. Stay in the game.",
        "hand1 Tb,8r,3r hand2 ?,? shrine1 9b shrine2 ?,6r turn 24 moves draw +? attack:7r,2r",
        "fizzle",
        "allow",
        "With one card left they cannot counter, so the attack fails. A fizzle is dear: keep it for"
        " moments like this.",
        {"": "You would lose the game. Pick all three of your cards."},
    ),
    Lesson(
        "The Triad",
        "A Jack, a Queen and a King in one field are a Triad. Your shrine may then hold seven"
        " cards, and an Ace token gives you two rounds a turn.",
        "You have the Jack and the King. Complete your Triad.",
        "hand1 Kb,Qb,9r hand2 ? shrine1 ?,?,?,?,4r shrine2 ?,?,?,7r field1 Kr,Jb turn 13"
        " moves draw +5b",
        "token:Qb",
        "allow",
        "That is a Triad. Guard it, for it breaks with any of the three. You know enough to play:"
        " the table tells you what every move does.",
        {"": "Your field still lacks a Queen. Pick her together with another black card."},
    ),
)
