"""Words that people use for the same thing when they ask about office work."""

_GROUPS = """
budget*, spend*, afford*, ceiling, cap, limit, allowance, maximum, how much, funds, money
price*, cost, costs, fee, rate, amount, figure, sum, value, how much, charge
percent*, per cent, rate, rise, increase, uplift, raise, growth, award
cost centre, cost center, cost code, code, account, charge*, bill*, recharge*, book to, ledger
deadline, due, by when, when, date, day, cut off, cutoff
time, when, slot, hour, start*, schedul*
deliver*, ship*, address, destination, send to, sent to, drop off, where
room, venue, hall, location, where, place
number, how many, quantity, count, headcount, head count, total
recipient*, addressee*, send to, sent to, go to, goes to, who gets, who should get, receive*, distribution
sign, signs, signed, signing, signator*, signature, whose name
choose, choice, prefer*, pick*, select*, option*, which one, go with, favour*, favor*
conflict*, disagree*, contradict*, clash*, differ*, inconsisten*, at odds, oppos*, prevail*, precedence, overrule*
approv*, authoris*, authoriz*, sign off, permission, allow*
substitut*, replac*, alternative*, stand in, instead, in place of, swap*
colour*, color*, shade, finish
title, heading, headline, name, called, wording
discount*, reduction, concession, waive*, off the price
"""


def synonyms() -> list[str]:
    """Groups of phrases. A topic that holds one of a group's is also understood by the others."""
    return _GROUPS.strip().splitlines()
