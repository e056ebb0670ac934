import pytest

from mrport.java import lang

FAULTS = [
    "(new int[1])[n]",
    "(new int[1])[-n]",
    "new ArrayList<String>().get(n)",
    "Arrays.asList(1).get(n)",
    '"".charAt(n)',
    "n / (n - 2)",
    "((String) null).length()",
    'Integer.parseInt("x")',
    "(String) (Object) n",
    "fail(new Mine(n))",
    'fail(new IOException("io"))',
    "fail(new AssertionError(n))",
    'fail(new URI("a b").getPath() == null ? null : null)',
]
MEMBERS = """static <T extends Throwable> Object fail(T error) throws T { throw error; }
    static class Mine extends IllegalStateException {
        Mine(int n) { super("mine " + n); }
        @Override public String getMessage() { return super.getMessage() + "!"; } }
    static class Loud extends Exception { public String toString() { return super.toString() + "?"; } }"""


def caught(fault, kind, answer):
    return f"{{ int n = 2; try {{ return {fault}; }} catch ({kind} e) {{ return {answer}; }} }}"


@pytest.mark.parametrize(
    "kinds", ["Throwable Exception RuntimeException IllegalArgumentException", "ArrayIndexOutOfBoundsException Error"]
)
def test_a_catch_takes_what_it_takes_in_java(java, kinds):
    java.agree(*(caught(fault, kind, '"caught"') for fault in FAULTS for kind in kinds.split()), members=MEMBERS)


def test_classes_and_messages(java):
    known = [fault for fault in FAULTS if "(String)" not in fault and "URI" not in fault]
    java.agree(
        *(caught(fault, "Throwable", "e.getClass().getSimpleName()") for fault in FAULTS),
        *(caught(fault, "Throwable", "e.getMessage() + e + new Error(e).getMessage()") for fault in known),
        'new RuntimeException("a", new Loud()).getCause()',
        "new RuntimeException().getMessage() + new Exception((String) null) + new IOException(new Error())",
        'new IOException("a", null).toString() + new Error("a").initCause(new Error("b")).getCause()',
        "{ var e = new Exception(); e.addSuppressed(new Error()); return e.getSuppressed(); }",
        caught("n / (n - 2)", "Exception", "e instanceof ArithmeticException"),
        members=MEMBERS,
    )


def test_a_message_that_is_not_known_may_be_logged_but_not_used(java, capsys):
    fault = "((String) null).length()"
    log = '{ try { return FAULT; } catch (Exception e) { System.err.println("bad " + e + e.getMessage()); '
    rest = 'e.printStackTrace(); System.err.printf("%s%n", e); return 1; } }'
    java.function("", log.replace("FAULT", fault) + rest).agree()
    assert capsys.readouterr().err.count("java.lang.NullPointerException") == 3
    with pytest.raises(lang.Unsupported, match="Java's words for it are not known"):
        java.function("", caught(fault, "Exception", "e.getMessage()")).agree()


@pytest.mark.parametrize("error", [NameError(), KeyError(), AttributeError("no such method"), NotImplementedError()])
def test_no_catch_takes_a_fault_of_our_own(error):
    with pytest.raises(type(error)):
        try:
            raise error
        except lang.catching(lang.Throwable):
            pass
