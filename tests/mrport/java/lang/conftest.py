import pytest


@pytest.fixture(scope="session")
def sweep(java):
    """Makes one function of many expressions, so that a property tries them all on each example."""

    def make(parameters, *expressions):
        lines = "".join(
            f'try {{ o += ({one}) + "\\n"; }} catch (RuntimeException e) {{ o += e + "\\n"; }}\n' for one in expressions
        )
        return java.function(parameters, f'{{ String o = ""; {lines} return o; }}')

    return make
