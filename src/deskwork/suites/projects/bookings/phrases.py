"""The ways in which parties write. Each line is one way."""

REQUEST_SUBJECTS = "Places\nBooking\nCan we come?\nTickets, please\nA request\nCount us in\nOur party\nHello again"
LATER_SUBJECTS = (
    "Our numbers\nOne more thing\nSorry to be a nuisance\nAn update\nAbout the booking\nPlans\nA quick note\n"
    "Me again\nFollowing up\nNews from our end"
)
GREETINGS = "Hello,\nGood morning,\nDear all,\nHi there,\nTo the bookings desk,\nGreetings,"
CLOSES = "Best wishes,\nThanks,\nYours,\nKind regards,\nAll the best,\nWith thanks,"
CHAT = """
We were seven last year and had a lovely time.
I hope that this is the right address to use.
The builders have been in for three weeks, so forgive the haste.
It has been a long month here, what with one thing and another.
My neighbour still talks about the one that you held two summers ago.
We shall be coming by train, if the line has reopened.
Do thank whoever puts the newsletter together.
I am typing this on the bus, so excuse any slips.
The garden has quite run away from us this spring.
Our two dogs will be staying at home, you will be glad to hear.
I tried to ring on Tuesday but the line was busy.
It is good to have something to look forward to.
You must be swamped, so I shall keep this short.
I have only just got back from four days with my mother.
""".strip().splitlines()
DAYS = "{weekday}\nthe {weekday} {sitting}\n{date}\n{weekday} {date}\nthe {sitting} on {date}"
REQUESTS = """
Please put me down for the {event} on {day}: {adults} in all, counting me.
I should like to bring a party to the {event}, on {day} if you please, and with me that makes {adults}.
Could you find room at the {event} for {adults}, myself included? It has to be {day}.
We have settled on {day} for the {event}, and there will be {adults}, of whom I am one.
This is to book the {event} for {adults} (that includes me), and {day} is what suits us.
After much debate it is {day} for the {event}, please, for a total of {adults} including yours truly.
"""
REQUESTS_BY_PHONE = """
Please book us for the {event} on {day}. I told {manager} on the phone how many adults we are, so I won't repeat it.
As promised, here it is in writing: the {event}, on {day}, for the number of adults that I gave {manager} in person.
We are coming to the {event} on {day}. {manager} wrote down how many adults that is when we met, and has the note.
"""
FOLLOWING = """
We want to be there on the same day as {other}'s party, and if they change their day please change ours with it.
Book us for whichever day {other} has asked for, and move us if that party moves; otherwise we are quite separate.
Our day is to be the one that {other} ends up asking for, whatever becomes of that booking afterwards.
"""
REQUESTS_WITHOUT_DAY = """
Please book the {event} for {adults}, counting me.
I should like places at the {event} for {adults}, myself included.
"""
WITH_YOUNGSTERS = """
On top of that there will be {young}.
Besides the grown-ups we are bringing {young}.
That is not counting {young}, also coming.
Please allow as well for {young}.
"""
AGES = "{name} (aged {age})\n{name}, who is {age}\n{name}, age {age}"
BIRTHDAYS = "{name}, who turns {age} on {date}\n{name} (who will be {age} on {date})"
MEMBERSHIP = """
I am a member, so members' terms, please.
I believe that my subscription is in order, and would like to book as a member.
You will find me on the roll of members.
Do remember that I belong to the {club}.
As one of your own subscribers I hope to have the usual consideration.
"""
CREDITS = """
{manager} promised to knock something off our bill after last year's muddle, though never said how much.
We are owed a credit against this booking for the outing that was rained off; {manager} was to fix the sum.
{manager} kindly said that there would be an allowance for my help with the posters, and would know the amount.
"""
DEPUTIES = """
I shall be abroad for a while, so take any word from {other} about this booking as mine.
{other} is helping me to organise it, and may make changes in my name.
If you hear from {other}, that has my blessing in advance.
"""
FOR_ANOTHER = """
I am writing about {lead}'s party.
This concerns the booking that {lead} made.
You have a party under the name of {lead}, and this is about that one.
"""
MORE = """
For the {event}, please add {adults} to what you have.
It seems that word has spread, and the {event} party has grown by {adults}.
Could you squeeze in a further {adults} at the {event}?
Some friends have asked to join in at the {event}, which means {adults} extra.
The number for the {event} goes up by {adults}, if that is no trouble.
"""
FEWER = """
We have lost {adults} from the {event} party, I am sorry to say.
Please take {adults} off the booking for the {event}.
A clash with a wedding leaves the party {adults} short for the {event}, so do give up those places.
The number for the {event} comes down by {adults}.
For the {event}, {adults} can no longer come; the rest of us still can.
"""
IN_ALL = """
To save confusion: for the {event} we are now {adults} altogether.
I have counted again, and the {event} booking should be for {adults}, no more and no fewer.
Please change the {event} to a total of {adults}.
"""
YOUNGSTER_JOINS = """
We should now like to bring {young} to the {event} as well.
The sitter has let us down, so please add {young} to the party for the {event}.
There is one more for the {event}: {young}.
"""
YOUNGSTER_LEAVES = """
{name} will be away at camp, and so will miss the {event}.
Please take {name} off our list for the {event}.
It turns out that {name} is staying with the grandparents instead of coming to the {event}.
"""
MOVES = """
We picked the wrong day for the {event}: please move us all to {day}.
For the {event} we now need {day}, in place of the day that I gave you.
Shifts have been changed at work, so it will have to be {day} for the {event} after all.
"""
CANCELS = """
With great regret, none of us can come to the {event} after all.
Please strike out our whole booking for the {event}.
We shall have to give the {event} a miss this year, all of us.
Do let someone else have all our places at the {event}.
"""
TRANSFERS = """
For the {event}, {adults} of mine will go with {other}'s party instead, so please move them across.
Please take {adults} off my booking for the {event} and put them on {other}'s.
{other} is taking over {adults} from our party at the {event}: that many fewer for me, and that many more there.
"""
TAKES_BACK = """
Please disregard what I wrote on {date} about the {event}. Anything else that I have sent still stands.
My mail of {date} about the {event} was too hasty, and I take it back, though only that one.
About the {event}: treat my message of {date} as never sent. It was all a misunderstanding.
"""
MUSINGS = """
We may possibly gain {adults} for the {event}, but change nothing unless I write again to say so.
There was talk of dropping {adults} from the {event}, but it has come to nothing, so we are as we were.
Had the trains been better we would have added {adults} for the {event}. As it is, we shan't.
"""
GIVES_UP_SOME = """
Thank you for the good news. Wouldn't you know it, {adults} dropped out this morning, so please reduce the booking.
Your notice made me check with everyone, and we are in fact {adults} fewer than it says. Please amend it.
Many thanks. I am afraid that you must now take off {adults}; everyone else is still coming.
"""
GIVES_UP_ALL = """
Thank you, but in the meantime we have made other plans. Please cancel the whole booking.
How kind, and how embarrassing: none of us can come now. Do give the places to others.
Your notice crossed with some bad news here, and we must withdraw altogether.
"""
THANKS = """
Thank you for letting us know. One of us had thought of pulling out, but has been talked round, so nothing changes.
Received with thanks. I did wonder about asking for two more, but let us leave it exactly as it is.
"""
