import pytest

from mrcore import io


@pytest.mark.parametrize("kind", [io.Text, io.IntWritable, io.LongWritable])
def test_every_way_to_call_a_constructor_agrees(kind):
    value = "é" if kind is io.Text else -7
    assert kind(value) == kind(value=value) == type("Own", (kind,), {})(value) != kind()
    with pytest.raises(TypeError):
        kind(value, value)
    with pytest.raises(TypeError):
        kind(None)


def test_a_subclass_takes_any_arguments():
    class Point(io.WritableComparable):
        def __init__(self, x, *, y):
            self.x, self.y = x, y

    assert vars(Point(1, y=2)) == {"x": 1, "y": 2}
    assert vars(io.Writable.__new__(Point)) == {}
