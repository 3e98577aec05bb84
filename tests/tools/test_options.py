"""Which option of a list a name stands for."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskwork.box.guest import Refusal
from deskwork.box.guest.browser.options import Option, index, names

LABELS = st.sampled_from(["Ash", "ash", " Ash ", "Elm", "1", "2", "New\xa0York", "New York"])
LISTS = st.lists(st.tuples(LABELS, st.sampled_from(["", "Kent", "Surrey"]), st.booleans()), min_size=1, max_size=8)


@given(LISTS)
def test_the_name_that_an_option_is_listed_under_chooses_it_or_says_that_it_is_disabled(drawn):
    options = [Option(label, group, str(place), disabled) for place, (label, group, disabled) in enumerate(drawn)]
    for place, name in enumerate(names(options)):
        if options[place].disabled:
            with pytest.raises(Refusal, match="is disabled"):
                index("e1", options, name)
        else:
            assert index("e1", options, name) == place
