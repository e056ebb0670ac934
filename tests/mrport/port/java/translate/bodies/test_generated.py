"""Random programs give the JVM's answers. Each example is a batch, since compiling is what takes the time."""

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from .generator import MEMBERS, Generator


@settings(max_examples=max(2, settings().max_examples // 50), phases=[Phase.generate])
@given(st.randoms(use_true_random=True))
def test_random_programs(java, random):
    java.agree(*(Generator(random).program() for _ in range(15)), members=MEMBERS)
