import java.util.*;
import java.util.function.IntPredicate;

/**
 * Prints the characters that have each property on this JDK, as the points at which membership changes.
 *
 * <p>With JDK 17: java scripts/TabulateUnicode.java | xz -9 > core/mrcore/lib/characters.tsv.xz
 */
public class TabulateUnicode {
  /** In the order of Character.getType's numbers. */
  static final String CATEGORIES =
      "Cn Lu Ll Lt Lm Lo Mn Me Mc Nd Nl No Zs Zl Zp Cc Cf -- Co Cs Pd Ps Pe Pc Po Sm Sc Sk So Pi Pf";

  static final Map<String, List<Integer>> EDGES = new TreeMap<>();

  public static void main(String[] arguments) {
    String[] categories = CATEGORIES.split(" ");
    partition(code -> categories[Character.getType(code)]);
    partition(code -> "sc=" + Character.UnicodeScript.of(code));
    partition(code -> "blk=" + Character.UnicodeBlock.of(code));
    property("Alphabetic", Character::isAlphabetic);
    property("Ideographic", Character::isIdeographic);
    property("LowerCase", Character::isLowerCase);
    property("UpperCase", Character::isUpperCase);
    property("Whitespace", Character::isWhitespace);
    property("Mirrored", Character::isMirrored);
    property("IdentifierIgnorable", Character::isIdentifierIgnorable);
    property("JavaIdentifierStart", Character::isJavaIdentifierStart);
    property("JavaIdentifierPart", Character::isJavaIdentifierPart);
    property("UnicodeIdentifierStart", Character::isUnicodeIdentifierStart);
    property("UnicodeIdentifierPart", Character::isUnicodeIdentifierPart);
    property("Numeric", code -> Character.getNumericValue(code) != -1);
    EDGES.remove("");
    EDGES.remove("blk=null");
    EDGES.forEach((name, edges) -> System.out.println(name + "\t" + edges.toString().replaceAll("[^0-9 ]", "")));
  }

  static void property(String name, IntPredicate has) {
    partition(code -> has.test(code) ? name : "");
  }

  static void partition(java.util.function.IntFunction<String> nameOf) {
    String last = "";
    for (int code = 0; code <= Character.MAX_CODE_POINT + 1; code++) {
      String name = code > Character.MAX_CODE_POINT ? "" : nameOf.apply(code);
      if (!name.equals(last)) {
        for (String changed : List.of(last, name)) {
          EDGES.computeIfAbsent(changed, absent -> new ArrayList<>()).add(code);
        }
        last = name;
      }
    }
  }
}
