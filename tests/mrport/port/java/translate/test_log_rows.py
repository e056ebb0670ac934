import pytest

from mrport.port.java import Tree
from mrport.port.java.translate import translate


@pytest.mark.parametrize(
    ("logger", "call"),
    [
        ("org.apache.log4j.Logger", "error("),
        ("org.apache.log4j.Logger", "log(org.apache.log4j.Level.WARN, "),
        ("org.apache.commons.logging.Log", "warn("),
        ("org.slf4j.Logger", "info("),
        ("java.util.logging.Logger", "log(java.util.logging.Level.SEVERE, "),
    ],
)
def test_an_exception_is_logged_by_keyword(tmp_path, logger, call):
    (tmp_path / "A.java").write_text(f'class A {{ void f({logger} log, Exception e) {{ log.{call}"bad", e); }} }}')
    [module] = translate(Tree(tmp_path).units, None).modules
    assert ", error=e)" in module.text
