import java.io.*;
import java.lang.reflect.*;
import java.net.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import javax.tools.*;

/** Compiles classes and calls their static methods, one request a line. Text travels as UTF-16 in hex. */
public class Oracle {
  private static final Map<String, Class<?>> loaded = new HashMap<>();
  private static final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
  private static final StandardJavaFileManager files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);

  public static void main(String[] args) throws Exception {
    PrintStream replies = System.out;
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
    for (String line; (line = requests.readLine()) != null; replies.flush()) {
      Iterator<String> words = Arrays.asList(line.split(" ")).iterator();
      String verb = words.next(), file = decode(words.next());
      replies.println(verb.equals("compile") ? encode(compile(file)) : call(loaded.get(file), words));
    }
  }

  /** The compiler's errors, or nothing. */
  private static String compile(String name) throws Exception {
    File file = new File(name);
    StringWriter said = new StringWriter();
    List<String> options = List.of("-proc:none", "-nowarn");
    if (!compiler.getTask(said, files, null, options, null, files.getJavaFileObjects(file)).call()) {
      return said.toString();
    }
    ClassLoader loader = new URLClassLoader(new URL[] {file.getParentFile().toURI().toURL()});
    loaded.put(name, Class.forName("Cases", false, loader));
    return "";
  }

  /** What was printed, and then the result or the lineage of what was thrown. */
  private static String call(Class<?> owner, Iterator<String> words) throws Exception {
    String name = words.next();
    Method method = Arrays.stream(owner.getMethods()).filter(one -> one.getName().equals(name)).findAny().get();
    Object[] arguments = Arrays.stream(method.getParameterTypes()).map(type -> read(type, words)).toArray();
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
    Thread.currentThread().setContextClassLoader(owner.getClassLoader());
    String outcome;
    try {
      outcome = encode(show(method.invoke(null, arguments)));
    } catch (InvocationTargetException | LinkageError error) {
      outcome = "throws";
      Throwable thrown = error instanceof LinkageError ? error : error.getCause();
      for (Class<?> type = thrown.getClass(); type != Object.class; type = type.getSuperclass()) {
        outcome += " " + type.getSimpleName();
      }
    }
    return encode(printed.toString(StandardCharsets.UTF_8)) + " " + outcome;
  }

  private static Object read(Class<?> type, Iterator<String> words) {
    String word = words.next();
    if (word.equals("null")) return null;
    if (type.isArray()) {
      Object array = Array.newInstance(type.getComponentType(), Integer.parseInt(word));
      for (int i = 0; i < Array.getLength(array); i++) Array.set(array, i, read(type.getComponentType(), words));
      return array;
    }
    return switch (type.getSimpleName()) {
      case "boolean", "Boolean" -> Boolean.valueOf(word);
      case "byte", "Byte" -> Byte.valueOf(word);
      case "short", "Short" -> Short.valueOf(word);
      case "int", "Integer" -> Integer.valueOf(word);
      case "long", "Long" -> Long.valueOf(word);
      case "float", "Float" -> Float.valueOf(word);
      case "double", "Double" -> Double.valueOf(word);
      case "char", "Character" -> Character.valueOf(decode(word).charAt(0));
      default -> decode(word);
    };
  }

  private static String show(Object value) {
    if (value == null || !value.getClass().isArray()) return String.valueOf(value);
    StringJoiner items = new StringJoiner(", ", "[", "]");
    for (int i = 0; i < Array.getLength(value); i++) {
      // Python holds the elements of a float[] as doubles.
      items.add(show(value instanceof float[] floats ? (Object) (double) floats[i] : Array.get(value, i)));
    }
    return items.toString();
  }

  private static String encode(String text) {
    StringBuilder hex = new StringBuilder("x");
    for (char unit : text.toCharArray()) hex.append(HexFormat.of().toHexDigits(unit));
    return hex.toString();
  }

  private static String decode(String hex) {
    StringBuilder text = new StringBuilder();
    for (int i = 1; i < hex.length(); i += 4) text.append((char) HexFormat.fromHexDigits(hex, i, i + 4));
    return text.toString();
  }
}
