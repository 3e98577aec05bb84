"""The many ways in which reviewers and the statistics office say the same things."""


def _lines(text: str) -> list[str]:
    return text.strip().splitlines()


REWORD = _lines("""
On {topic} in {where}, “{old}” is not what we saw. Please put “{new}”.
I would not say “{old}” of {topic} in {where}; “{new}” is nearer the mark, so use that.
Where {where} comes to {topic}, let “{new}” take the place of “{old}”.
My notes on {topic} have “{new}”, and {where} should too, in place of “{old}”.
The sentence about {topic} in {where} ends “{old}”. That invites a challenge. End it “{new}”.
Reading {where} again, I stumbled at “{old}”. For {topic} the fair words are “{new}”, and I ask for them.
“{new}”, please, and not “{old}”, in what {where} says of {topic}.
We were asked to be exact about {topic}, so in {where} swap “{old}” for “{new}”.
""")
STRIKE = _lines("""
The sentence on {topic} in {where} goes beyond our evidence. Take it out.
I see no need for {where} to mention {topic} at all, so drop that sentence.
Nothing that we say about {topic} in {where} can be backed up, and the sentence should go.
Please cut the sentence in {where} that ends “{old}”.
""")
KEEP = _lines("""
Others may want to alter what {where} says of {topic}. It is right as drafted, and must stay so.
I checked the sentence on {topic} in {where} word by word: leave it just as it is.
No change, please, to “{old}” in {where}, whoever asks.
""")
SECOND = _lines("""
I have seen comment {label}, and I make it my own.
Of the views on {topic} in {where}, I side with {label}.
For what my word is worth, {label} has it right: do as it says.
""")
AMEND = _lines("""
I have slept on my comment {label}. Instead of what I asked there, please have the sentence end “{new}”.
After a word with the site, I must revise {label}: the ending that I now want is “{new}”.
One correction to my review. In {label} I should have asked for “{new}” as the ending, and I do so now.
""")
WITHDRAW = _lines("""
I was looking at the wrong file when I wrote {label}, so please treat it as never made.
On reflection I cannot stand behind my comment {label}, and I take it back.
Having gone through my notes once more, I withdraw {label}.
My comment {label} rested on a misunderstanding. Kindly disregard it.
""")
COUNT = _lines("""
The count of {counted} in {where} is the provisional one. The {statistics} has revised it since.
I doubt the {counted} given in {where}. From memory it is nearer {guess}, but see what the {statistics} now says.
We cannot print the latest year's {counted} in {where} as they stand: the {statistics} has put out a notice.
Someone mentioned {guess} {counted} for the site in {where}. Please correct ours from the {statistics}.
""")
AUDITED = _lines("""
The number of {audited} in {where} is the site's own claim. It needs correcting from the {register}.
In {where}, the {audited} look high or low to me, I forget which. I recall {guess}; the {register} will know.
Please put right the {audited} in {where}, which were written down before the {register} had its say.
""")
HEADING = _lines("""
The line that opens the part on {place} only looks like a heading. Make it a section heading like the others.
{place} is missing from the contents, because its title is mere bold text. It should be a proper section.
""")
CAPTION = _lines("""
The table for {place} has no caption. Give it one, with the words “{caption}”.
Readers will not find the {place} table without a caption, whose text should be “{caption}”.
""")
TYPED = _lines("""
The cross-reference that ends {where} was typed by hand, and will go wrong. Please make it a live one.
At the end of {where}, the number in the cross-reference is plain text. It must be a field, like the rest.
""")
ADD = _lines("""
At the very end of {where}, in the same paragraph, add “{sentence}N.”, where N is the right number.
Please close the last paragraph of {where} with “{sentence}N.” I leave you to supply N.
""")
MOVE = _lines("""
The section on {place} is in the wrong chapter. Move all of it to just before the section on {other}.
{place} is now run from another office, so its whole section belongs directly ahead of that on {other}.
""")
PRAISE = _lines("""
The account in {where} reads well, and I have nothing to ask there.
I had meant to query {topic} in {where}, but the draft has already dealt with my point.
Next year we might say more about {topic} in {where}. That is not for this edition.
""")
ASIDES = _lines("""
Thank you for steering this through; it is much better than the last draft.
I am writing from a train, so forgive the brevity.
It was good to see everyone at the site visits.
I hope that this does not put you to much trouble.
The rest of what I have sent stands.
""")
REVISED = _lines("""
A fault in the counters at {site} has come to light. Its {measure} for 2030, first given as {old:,}, come to {new:,}.
Late returns have been taken in, and {new:,} replaces {old:,} as the 2030 figure for {measure} at {site}.
Users of the 2030 series should note that {site} had {new:,} {measure}; the {old:,} in the annual release is in error.
""")
AMENDED = _lines("""
The figure arrived at in notice {cited} is itself too {direction} by {difference:,}, and is to be adjusted by that much.
A second look at the records behind notice {cited} shows its result to be {difference:,} too {direction}.
Notice {cited} left the count too {direction}. The error, which users should now allow for, is {difference:,}.
""")
AUDIT = _lines("""
2029 closed at {earlier:,} {measure}. For 2030 the site claimed {claimed:,}, and the auditor settled on {true:,}.
Our auditor certified {true:,} {measure} for 2030, against a return of {claimed:,}, and {earlier:,} in 2029.
A return of {claimed:,} {measure} was made for 2030, after {earlier:,} the year before. On audit it became {true:,}.
""")
