"""A method overrides another only if their type arguments agree too, or if it has none at all."""

BASE = """static class Base<K, V> { class Context {}
  public String f(K key, Iterable<V> values, Context context) { return "base"; } }
static <K, V> String call(Base<K, V> base) { return base.f(null, null, null); }"""
PARAMETERS = [
    "String key, Iterable<Integer> values, Context context",
    "String key, Iterable<Integer> values, Base<String, Integer>.Context context",
    "String key, Iterable values, Base.Context context",
    "String key, Iterable<Long> values, Context context",
    "String key, Iterable<? extends Integer> values, Context context",
    "String key, Iterable values, Context context",
    "String key, Iterable<Integer> values, Base.Context context",
    "String key, Iterable<Integer> values, Base<Object, Integer>.Context context",
]


def test_type_arguments_decide_between_an_override_and_an_overload(java):
    heirs = (
        f'static class Heir{at} extends Base<String, Integer> {{ public String f({parameters}) {{ return "heir"; }} }}'
        for at, parameters in enumerate(PARAMETERS)
    )
    java.agree(*(f"call(new Heir{at}())" for at in range(len(PARAMETERS))), members="\n".join([BASE, *heirs]))
