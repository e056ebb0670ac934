"""commons-lang's ToStringBuilder, and the builders that reflect on fields."""

import pytest

MEMBERS = """
static class Base { long id = -5; transient int skipped = 1; static int shared = 2; }
static class Bare extends Base { }
static class Row extends Base {
    String name = "n"; float score = 0.1f; char mark = 'a'; boolean on = true; Double none; short small = 3;
    byte[] data = {-1, 2}; boolean[] flags = {true}; float[][] grid = {{0.1f}, null}; char[] letters = {'a'};
    Row change(int what) {
        if (what == 0) name = "q"; if (what == 1) mark = 'f'; if (what == 2) data[0] = 9; if (what == 3) id = 0;
        if (what == 4) none = 1e7; if (what == 5) grid[0] = new float[0]; if (what == 6) letters[0] = 'x';
        if (what == 7) flags[0] = false; if (what == 8) small = 9; if (what == 9) skipped = 0;
        return this;
    }
}
static class Link {
    Link next; List<Long> sizes = new ArrayList<>(List.of(1L)); private Set<String> tags = new HashSet<>();
    Link() { tags.add("z"); tags.add("a"); }
    public String toString() { return ToStringBuilder.reflectionToString(this, ToStringStyle.SHORT_PREFIX_STYLE); }
}
static String masked(String text) { return text.replaceAll("@[0-9a-f]+", "@"); }
"""
STYLES = ("DEFAULT", "MULTI_LINE", "NO_FIELD_NAMES", "SHORT_PREFIX", "SIMPLE")


@pytest.mark.parametrize("package", ["org.apache.commons.lang", "org.apache.commons.lang3"])
def test_builders(java, package):
    styles = [f"ToStringStyle.{name}_STYLE" for name in (*STYLES, *["NO_CLASS_NAME"] * package.endswith("3"))]
    each = '{{ String s = ""; for (int i = 0; i < 10; i++) s += {} + " "; return s; }}'.format
    java.agree(
        *(f"masked(ToStringBuilder.reflectionToString(new Row(), {style}))" for style in styles),
        *(f"masked(new ToStringBuilder(new Base(), {style}).toString())" for style in styles),
        *(
            f'masked(new ToStringBuilder(new Base(), {style}).append("a", 1)'
            f".appendSuper(new ToStringBuilder(new Bare(), {style})"
            '.append("b", 0.1f).toString()).append(new long[] {1}).append("c", (Object) null).toString())'
            for style in styles
        ),
        'masked(ReflectionToStringBuilder.toStringExclude(new Row(), new String[] {"name", "id"}))',
        'new ToStringBuilder(null).append("a", List.of(1.0)).toString()',
        '{ Link a = new Link(); a.next = new Link(); a.next.next = a; return masked("" + a); }',
        each("HashCodeBuilder.reflectionHashCode(new Row().change(i))"),
        each('HashCodeBuilder.reflectionHashCode(new Row().change(i), new String[] {"name"})'),
        "HashCodeBuilder.reflectionHashCode(3, 5, new Link())",
        each("EqualsBuilder.reflectionEquals(new Row(), new Row().change(i), false)"),
        each("CompareToBuilder.reflectionCompare(new Row(), new Row().change(i))"),
        each('CompareToBuilder.reflectionCompare(new Row().change(i), new Row(), List.of("mark"))'),
        '"" + EqualsBuilder.reflectionEquals(new Base(), new Bare())'
        " + EqualsBuilder.reflectionEquals(new Base(), new Row())",
        '"" + EqualsBuilder.reflectionEquals(new Row(), new Base()) + EqualsBuilder.reflectionEquals(new Row(), "a")',
        "CompareToBuilder.reflectionCompare(new Base(), new Row())",
        "CompareToBuilder.reflectionCompare(new Row(), new Base())",
        members=MEMBERS,
        imports=f"{package}.builder.*",
    )


def test_a_librarys_private_fields_are_not_guessed(java):
    code = "org.apache.commons.lang.builder.ToStringBuilder.reflectionToString(new Date())"
    assert "private fields" in java.refusals(code)[0]
