import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from mrport.java.lang import Unsupported, strings

SIGMA = "\N{GREEK CAPITAL LETTER SIGMA}"
NEIGHBOURS = "Aa1.,'\"-_ &%$:/\u00ad\u200d\u0301\u0345\u0964\u2160\u02b0\u05d0\u0130数カ😀"


def test_a_sigma_is_final_by_its_whole_word(java):
    lower = java.function("String text", "text.toLowerCase()")

    @given(st.text(st.just(SIGMA) | st.sampled_from(NEIGHBOURS), max_size=12))
    @example("ΟΔΟΣ&a ΟΔΟΣ-a ΟΔΟΣ1a ΟΔΟΣ:a a1Σ a:Σ ΟΔΟΣ1,2a")  # noqa: RUF001
    def agrees(text):
        lower.agree(text)

    agrees()


def test_a_word_with_a_letter_of_two_units_is_not_guessed_at():
    with pytest.raises(Unsupported, match="final sigma"):
        strings.to_lower_case("\U00010400" + SIGMA)
