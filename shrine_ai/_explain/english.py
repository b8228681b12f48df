"""Every phrase's code, with its English. docs/words.md lists the codes and their parts.

A player's part reads as a name, with `:'s` as a possessive, and with `:is/are` as a verb.
Codes and the names of parts are public: add to them, but never change one.
"""

_TITLES = {
    "draw": "Draw",
    "take": "Take {card}",
    "pass": "Pass",
    "allow": "Allow",
    "let_fail": "Let it fail",
    "attack": "Attack with {cards:+}",
    "heal": "Heal with {cards:+}",
    "token": "Make {cards} a token, paying {cost}",
    "dagger": "Dagger the {target} with {cards}, paying {cost}",
    "steal": "Steal",
    "triplet": "Triplet {cards}",
    "quad": "Quad {cards}",
    "resurrect_attack": "Resurrect {card} to attack, paying {cost}",
    "resurrect_attack_with": "Resurrect {card} to attack with {cards:+}, paying {cost}",
    "resurrect_dagger": "Resurrect {card} to dagger the {target}, paying {cost}",
    "resurrect_heal": "Resurrect {card} to heal, paying {cost}",
    "resurrect_token": "Resurrect {card} as a token, paying {cost}",
    "block": "Block with the {target}",
    "parry": "Parry with {cards}, paying {cost}",
    "fizzle": "Fizzle with {cards}",
    "counter": "Counter with {cards}",
    "discard": "Discard {cards}",
}

_EFFECTS = {
    "draw": "Adds a card from the deck to {player:'s} hand. Then {player} may act.",
    "take": "Adds {card} to {player:'s} hand, in place of a draw and an action.",
    "pass": "Keeps {player:'s} cards for later.",
    "discard": "Puts {card} on top of the graveyard.",
    "allow": "Lets {player:'s} {action} go ahead.",
    "let_fail": "Keeps {player:'s} hand. The {action} has no effect.",
    "stop": "Stops the {action}.",
    "fizzle": "Stops the {action} unless {player} {player:counters/counter}.",
    "counter": "{player:'s} {action} goes ahead.",
    "lose_hand": "{player} {player:loses/lose} the whole hand.",
    "lose_cards": "{player} {player:loses/lose} {cards}.",
    "steal": "{player} {player:steals/steal} a random card from {opponent},"
    " and then {player:discards/discard} one.",
    "steal_fails": "{player} {player:holds/hold} too few cards for a steal.",
    "remove_top": "Removes {player:'s} top shrine card, {card}.",
    "remove_last": "Removes {player:'s} last shrine card, {card}.",
    "cut_shrine": "{player:'s} shrine is cut to five, and loses {cards}.",
    "lower_shrine": "{player:'s} shrine loses {cards}.",
    "heal": "Adds the deck's top card to {player:'s} shrine.",
    "heal_with": "Adds {card} to {player:'s} shrine.",
    "lose_tokens": "{player} {player:loses/lose} the {cards:token/tokens} {cards}.",
    "gain_token": "{player} {player:gains/gain} the token {card}.",
    "jack": "The Jack lets {player} steal a card.",
    "queen": "The Queen lets a heal be off by one.",
    "king": "The King lets an attack be off by one.",
    "ace": "The Ace gives {player} two rounds a turn.",
    "triad_breaks": "{player:'s} Triad breaks.",
    "triad_complete": "{player:'s} Triad is complete.",
    "spend_power": "Uses the {target}'s power for this turn.",
    "reshuffle": "The graveyard is shuffled into the deck.",
    "must_discard": "{player} must then discard down to seven.",
    "wins": "{player} {player:wins/win} the game.",
    "wins_unless_stopped": "{player} {player:wins/win} the game unless it is stopped.",
    "loses": "{player} {player:loses/lose} the game.",
    "turn_limit": "The game ends in a draw, at the turn limit.",
}

_PROMPTS = {
    "start": "{player:'s} turn: draw a card, or take the graveyard's top card.",
    "action": "Choose an action, or pick cards to see what they can do.",
    "reply_take": "{opponent} {opponent:wants/want} to take {card}. {player:'s} reply?",
    "reply_steal": "{opponent} {opponent:wants/want} to steal one of {player:'s} cards."
    " {player:'s} reply?",
    "reply_heal": "{opponent} {opponent:wants/want} to heal, which adds a shrine card."
    " {player:'s} reply?",
    "reply_token": "{opponent} {opponent:wants/want} to make {card} a token. {player:'s} reply?",
    "reply_triplet": "{opponent} {opponent:wants/want} to remove all {player:'s} tokens."
    " {player:'s} reply?",
    "reply_quad": "{opponent} {opponent:wants/want} to remove all {player:'s} tokens and"
    " {player:'s} top shrine card. {player:'s} reply?",
    "reply_at_token": "{opponent} {opponent:wants/want} to remove {player:'s} token {card}."
    " {player:'s} reply?",
    "reply_at_top": "{opponent} {opponent:wants/want} to remove {player:'s} top shrine card,"
    " {card}. {player:'s} reply?",
    "reply_at_last": "{opponent} {opponent:wants/want} to remove {player:'s} last shrine card,"
    " {card}. {player:'s} reply?",
    "counter": "{player:'s} action is being fizzled. Will {player} counter?",
    "steal_discard": "After a steal {player} must discard a card.",
    "limit_discard": "{player} {player:holds/hold} more than seven cards: discard one.",
    "match_discard": "Balance: discard until {player:'s} hand matches {opponent:'s} hand.",
    "waiting": "Waiting for {player}.",
}

_STEPS = {
    "draw": "{player} chose to draw.",
    "pass": "{player} passed.",
    "allow": "{player} allowed it.",
    "let_fail": "{player} did not counter.",
    "take": "{player} reached for {card} in the graveyard.",
    "steal": "{player} sent the Jack to steal from {opponent}.",
    "attack": "{player} attacked {aim} with {cards:+}.",
    "heal": "{player} played {cards:+} to heal.",
    "token": "{player} played {cards} as a token, paying {cost}.",
    "dagger": "{player} threw the dagger {cards} at {aim}, paying {cost}.",
    "dagger_at_token": "{player} threw the dagger {cards} at the token {aim}, paying {cost}.",
    "triplet": "{player} played the triplet {cards}.",
    "quad": "{player} played the quad {cards}.",
    "resurrect_attack": "{player} paid {cost} to resurrect {card} to attack {aim}.",
    "resurrect_attack_with": "{player} paid {cost} to resurrect {card} to attack {aim}"
    " together with {cards:+}.",
    "resurrect_dagger": "{player} paid {cost} to resurrect {card} as a dagger at {aim}.",
    "resurrect_dagger_at_token": "{player} paid {cost} to resurrect {card} as a dagger at the"
    " token {aim}.",
    "resurrect_heal": "{player} paid {cost} to resurrect {card} to heal.",
    "resurrect_token": "{player} paid {cost} to resurrect {card} as a token.",
    "block": "{player} blocked with a token.",
    "parry": "{player} parried with {cards}, paying {cost}.",
    "fizzle": "{player} fizzled it, giving up {cards}.",
    "counter": "{player} countered, giving up {cards}.",
    "discard": "{player} discarded {cards}.",
    "failed": "The {action} failed.",
    "took": "{player} took {card}.",
    "steal_failed": "Too few cards were left to steal.",
    "drew": "{player} drew {card}.",
    "stole": "{player} stole {card}.",
    "search_found": "A search of the deck found {card}.",
    "search_failed": "A search of the deck found no token.",
    "turned_up": "{card} turned up on {player:'s} shrine.",
    "shrine_gained": "{cards} went onto {player:'s} shrine.",
    "shrine_lost": "{player:'s} shrine lost {cards}.",
    "balance": "Balance: {player} must match {opponent}.",
    "lost_tokens": "{player} lost the {cards:token/tokens} {cards}.",
    "gained_tokens": "{player} gained the {cards:token/tokens} {cards}.",
    "triad_broke": "{player:'s} Triad broke.",
    "triad_complete": "{player:'s} Triad is complete.",
    "reshuffled": "The graveyard was shuffled into the deck.",
}

_REASONS = {
    "incomplete": "Not a move yet. With more cards it can be:",
    "draw_first": "Cards are played after {player} {player:draws/draw}."
    " Draw first, or take from the graveyard.",
    "one_discard": "Discard one card at a time.",
    "attack_ace": "Only a pair can attack an Ace, and {card} is on top of {player:'s} shrine.",
    "attack_colour": "To attack {card}, every card must be {colour}.",
    "attack_total": "An attack on {card} must total {total}; you picked {picked}.",
    "attack_total_king": "An attack on {card} must total {total}"
    " (or one off, once a turn, by {player:'s} King); you picked {picked}.",
    "heal_ace": "{player:'s} shrine cannot be healed while an Ace is on top.",
    "heal_full": "{player:'s} shrine is full at {total} cards, so it cannot be healed.",
    "heal_pair": "With {card} on {player:'s} shrine, a heal needs a pair of that rank,"
    " at least one of them {colour}.",
    "heal_pair_queen": "With {card} on {player:'s} shrine, a heal needs a pair of that rank"
    " (or one off, once a turn, by {player:'s} Queen), at least one of them {colour}.",
    "heal_total": "With {card} on {player:'s} shrine, a heal needs {colour} cards that total"
    " {total}; you picked {picked}.",
    "heal_total_queen": "With {card} on {player:'s} shrine, a heal needs {colour} cards that total"
    " {total} (or one off, once a turn, by {player:'s} Queen); you picked {picked}.",
    "token_held": "{player} {player:has/have} a {target} token already.",
    "token_cost": "As a token, {card} costs one more {colour} card.",
    "dagger_cost": "As a dagger, {card} costs one more {colour} card.",
    "triplet_no_tokens": "A triplet removes tokens, and {player} {player:has/have} none.",
    "no_run": "A resurrection needs three ranks in a row; a triplet or a quad, one rank alone.",
    "empty_grave": "A resurrection needs a card in the graveyard.",
    "risen_no_use": "A resurrected card is used at once, and {card} cannot heal, attack,"
    " or be a token or a dagger here.",
    "risen_no_attack": "A resurrected card is used at once, and {card} cannot attack here.",
    "parry_cost": "A parry needs one more {colour} card beside {card}.",
    "parry_ace": "A parry needs an Ace and one more card of its colour.",
    "parry_no_dagger": "Only a dagger can be parried.",
    "block_by_token": "An attack is blocked with a token from {player:'s} field, not with cards.",
    "fizzle_hand": "A fizzle gives up a whole hand of three or more.",
    "fizzle_three": "A fizzle gives up exactly three cards.",
    "counter_hand": "A counter gives up a whole hand of three or more.",
    "counter_three": "A counter gives up exactly three cards.",
}

_GROUPS = {
    "title": _TITLES,
    "effect": _EFFECTS,
    "prompt": _PROMPTS,
    "step": _STEPS,
    "why": _REASONS,
}
ENGLISH = {
    f"{group}.{name}": text for group, texts in _GROUPS.items() for name, text in texts.items()
}
